import { useContext, useState } from "react";
import { ViewContext } from "../dock/viewContext";

export const ROW_HEIGHT = 20;

/** How many rows stay in sight above one that is revealed. */
export const CONTEXT_ROWS = 4;

type Viewport = {
  /** The row at the top edge, with a fraction. */
  top: number;
  scrollTo(top: number): void;
  /** In pixels. */
  height: number;
  setHeight(height: number): void;
  /** The row that the keyboard acts on. */
  cursor: number;
  setCursor(row: number): void;
};

/** A window onto a list of any length: `rows` start at `offset`. */
export type ListModel<Row> = Viewport & {
  total: number;
  offset: number;
  rows: Row[];
  /** What the list will be if the user selects what they aim at. It is drawn out of sight beforehand. */
  ahead?: ListModel<Row>;
};

export function useViewport(start = 0): Viewport {
  const [top, setTop] = useState(start);
  const view = useContext(ViewContext);
  // A guess, until the list is there to be measured.
  const [height, setHeight] = useState(() => view?.height() || 20 * ROW_HEIGHT);
  const [cursor, setCursor] = useState(start);
  return { top, scrollTo: (row) => setTop(Math.max(0, row)), height, setHeight, cursor, setCursor };
}

/** For rows that are all at hand. */
export function useLocalList<Row>(rows: Row[]): ListModel<Row> {
  return { ...useViewport(), total: rows.length, offset: 0, rows };
}

/** Scrolls lists back to their start whenever what they list, compared by value, changes. Tells if it did. */
export function useTopOnChange(listed: unknown, ...lists: Viewport[]): boolean {
  const key = JSON.stringify(listed);
  const [last, setLast] = useState(key);
  if (last === key) return false;
  setLast(key);
  for (const list of lists) {
    list.scrollTo(0);
    list.setCursor(0);
  }
  return true;
}

export const rowAt = <Row>(list: ListModel<Row>, index: number): Row | undefined => list.rows[index - list.offset];

export type HeightOf<Row> = (row: Row) => number;

/** The first row past the bottom edge; one that is partly cut off counts as past it. */
export function endOfSight<Row>(list: ListModel<Row>, heightOf?: HeightOf<Row>): number {
  const height = (index: number) => {
    const row = rowAt(list, index);
    return row === undefined || heightOf === undefined ? ROW_HEIGHT : heightOf(row);
  };
  let index = Math.floor(list.top);
  let bottom = height(index) * (1 - (list.top - index));
  while (bottom <= list.height) bottom += height(++index);
  return index;
}

/** Moves the cursor to a row. If that is out of sight, scrolls so that it has a little context above it. */
export function reveal<Row>(list: ListModel<Row>, index: number, heightOf?: HeightOf<Row>) {
  list.setCursor(index);
  if (index >= list.top && index < endOfSight(list, heightOf)) return;
  list.scrollTo(topFor(index, list.height));
}

/** Where a list scrolls to in order to reveal a row. */
export const topFor = (index: number, height: number) =>
  Math.max(0, index - Math.min(CONTEXT_ROWS, Math.floor(height / ROW_HEIGHT / 4)));
