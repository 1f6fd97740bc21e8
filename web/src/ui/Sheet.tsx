import { createElement, type HTMLAttributes, type ReactNode, useLayoutEffect, useRef } from "react";
import { type HeightOf, type ListModel, ROW_HEIGHT, rowAt } from "./listModel";

/** A row in sight, `y` pixels below the top of the first. */
export type PlacedRow<Row> = { row: Row; index: number; y: number; height: number };

export function place<Row>(list: ListModel<Row>, top: number, heightOf?: HeightOf<Row>): PlacedRow<Row>[] {
  const placed: PlacedRow<Row>[] = [];
  for (let index = Math.floor(top), y = 0; y < list.height + cutOff(placed, top); index++) {
    const row = rowAt(list, index);
    if (row === undefined) break;
    const height = heightOf?.(row) ?? ROW_HEIGHT;
    placed.push({ row, index, y, height });
    y += height;
  }
  return placed;
}

/** How much of the first row is above the edge. */
const cutOff = (placed: PlacedRow<unknown>[], top: number) => (top % 1) * (placed[0]?.height ?? 0);

type SheetProps<Row> = {
  placed: PlacedRow<Row>[];
  top: number;
  /** It lies under the sheet that is seen, ready for a click. Lifting `inert` would restyle all its rows. */
  covered?: boolean;
  /** Wraps each row, which is then a cell. */
  isGrid: boolean;
  propsOf(placed: PlacedRow<Row>): HTMLAttributes<HTMLDivElement>;
  children?: ReactNode;
};

/** The rows of a list that are in sight. */
export function Sheet<Row>({ placed, top, covered, isGrid, propsOf, children }: SheetProps<Row>) {
  const transform = `translateY(${-Math.round(cutOff(placed, top))}px)`;
  return (
    <div className="list-sheet" style={{ transform }} aria-hidden={covered}>
      {placed.map((at) => {
        const row = <div key={at.index} {...propsOf(at)} />;
        return isGrid ? createElement("div", { key: at.index, role: "row" }, row) : row;
      })}
      {children}
    </div>
  );
}

/** The key of the sheet that is seen. The covered one has the next, and so becomes it when its rows are the list's. */
export function useSheetKey({ rows, ahead }: ListModel<unknown>): number {
  const drawn = useRef({ key: 0, covered: ahead?.rows });
  const key = drawn.current.key + (drawn.current.covered === rows ? 1 : 0);
  useLayoutEffect(() => {
    drawn.current = { key, covered: ahead?.rows };
  });
  return key;
}
