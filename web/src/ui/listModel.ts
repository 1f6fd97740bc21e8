import { useContext, useState } from "react";
import { prefetch } from "../api/answers";
import type { AnswerOf, QueryName, RequestOf } from "../api/backend";
import { useAskingAhead, withSelection } from "../api/foresight";
import type { Selection } from "../api/generated";
import { type QueryState, useQuery } from "../api/useQuery";
import { ViewContext } from "../dock/viewContext";
import { isAimedAt, useAim } from "../state/aim";
import { useSelectionStore } from "../state/selection";

export const ROW_HEIGHT = 20;

/** How many rows stay in sight above one that is revealed. */
export const CONTEXT_ROWS = 4;

/** Pages start at multiples of this, and reach at least half as far past both ends of what is in sight. */
const PAGE_STEP = 12;
const MAX_PAGE = 500;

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

function useViewport(start = 0): Viewport {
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

type Page = { total: number; rows: unknown[] };
type Range = { offset: number; limit: number };
type PagedQuery = { [Q in QueryName]: [AnswerOf<Q>, RequestOf<Q>] extends [Page, Range] ? Q : never }[QueryName];
export type PagedModel<Q extends PagedQuery> = ListModel<AnswerOf<Q>["rows"][number]> &
  QueryState<Q> & {
    ahead?: PagedModel<Q>;
    /** Tells that a selection is about to make the list show this listing, from `top` on. */
    expect(selection: Selection, listing: Listing<Q>, top: number): void;
  };

/** The rows that a list of some height asks for when it is scrolled to `top`. */
const pageAt = (top: number, height: number): Range => ({
  offset: Math.max(0, Math.floor(top / PAGE_STEP - 0.5)) * PAGE_STEP,
  limit: Math.min(MAX_PAGE, Math.ceil(height / ROW_HEIGHT / PAGE_STEP + 2) * PAGE_STEP),
});

type Listing<Q extends PagedQuery> = Omit<RequestOf<Q>, keyof Range>;
type Paging<Q extends PagedQuery> = {
  start?: number;
  /** What is listed from the top once something is selected in another view, for a list that starts afresh then. */
  following?(selection: Selection): Listing<Q>;
  /** The row that such a list then reveals, given its first page. */
  revealing?(answer: AnswerOf<Q>): number | null;
};

/** The page that a list expects for an aim, which was taken while the selection had this `serial`. */
type Expected<Q extends PagedQuery> = {
  selection: Selection;
  serial: number;
  top: number;
  asked: RequestOf<Q>;
  answer: AnswerOf<Q>;
};

/** For a query that takes `offset` and `limit`: asks for the rows in sight. */
export function usePagedList<Q extends PagedQuery>(
  name: Q,
  request: Listing<Q> | null,
  { start = 0, following, revealing }: Paging<Q> = {},
): PagedModel<Q> {
  const viewport = useViewport(start);
  const { offset: wanted, limit } = pageAt(viewport.top, viewport.height);
  const [offset, setOffset] = useState(wanted);
  const paged = (listing: Listing<Q>, from: number) => ({ ...listing, offset: from, limit }) as RequestOf<Q>;
  const page = request && paged(request, offset);
  const query = useQuery(name, page, (selection, isOrigin) =>
    following && !isOrigin ? null : withSelection(page, selection),
  );
  // One page at a time: dropping each request for the next would show nothing during a fast scroll.
  if (offset !== wanted && (!query.pending || query.asked?.offset === offset)) setOffset(wanted);

  const serial = useSelectionStore((state) => state.serial);
  const [next, setNext] = useState<Expected<Q>>();
  const isAimed = useAim(({ aim }) => next !== undefined && aim?.selection === next.selection);
  const expect = (selection: Selection, listing: Listing<Q>, top: number) => {
    const asked = paged(listing, pageAt(top, viewport.height).offset);
    prefetch(name, asked, (answer) => isAimedAt(selection) && setNext({ selection, serial, top, asked, answer }));
  };
  useAskingAhead(
    name,
    (selection, isOrigin) => (following && !isOrigin ? paged(following(selection), 0) : null),
    (answer, selection) => {
      const row = revealing?.(answer) ?? 0;
      const top = (row + 1) * ROW_HEIGHT <= viewport.height ? 0 : topFor(row, viewport.height);
      if (following) expect(selection, following(selection), top);
    },
  );

  const modelOf = (state: QueryState<Q>): PagedModel<Q> => ({
    ...viewport,
    ...state,
    total: state.answer?.total ?? 0,
    offset: state.asked?.offset ?? 0,
    rows: state.answer?.rows ?? [],
    expect,
  });
  const isAhead = isAimed && next?.serial === serial && next.answer !== query.answer;
  return { ...modelOf(query), ahead: isAhead ? modelOf({ ...query, ...next }) : undefined };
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
