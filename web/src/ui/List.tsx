import { createElement, type HTMLAttributes, type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import type { Focus } from "../api/generated";
import { useAiming } from "../dock/viewContext";
import { classes } from "./format";
import { endOfSight, type HeightOf, type ListModel, ROW_HEIGHT, rowAt } from "./listModel";
import { useRowKeys } from "./useRowKeys";
import { indexUnder, useRowPicking } from "./useRowPicking";
import { useRowScroll } from "./useRowScroll";

/** A row in sight, `y` pixels below the top of the first. */
export type PlacedRow<Row> = { row: Row; index: number; y: number; height: number };

const ROW_ROLES = { listbox: "option", tree: "treeitem", grid: "gridcell" };

type ListProps<Row> = {
  list: ListModel<Row>;
  label: string;
  /** Rows that hold buttons need "grid" or "tree": a screen reader takes an option for plain text. */
  role?: "listbox" | "tree" | "grid";
  className?: string;
  /** The row's content, which is laid out as a flex row. */
  render(row: Row, index: number): ReactNode;
  /** "whole" gets the selection's colour; "part" only its mark at the edge. */
  selected?(row: Row): "whole" | "part" | "none";
  attributes?(row: Row): HTMLAttributes<HTMLDivElement>;
  /** A click, Enter or Space. Clicks on buttons inside the row don't count. */
  onPick(row: Row): void;
  /** What `onPick` selects, if the other views are to ask about it ahead. */
  focusOf?(row: Row): Focus | null;
  /** Makes drag, Shift+click and Shift+arrows pick ranges. */
  onPickRange?(first: Row, last: Row): void;
  /** Sees keys first, with the row under the cursor; it claims one with `preventDefault`. */
  onKey?(event: KeyboardEvent, row: Row | undefined): void;
  /** For rows taller than `ROW_HEIGHT`. */
  heightOf?: HeightOf<Row>;
  /** Drawn over the rows, and scrolled with them. */
  overlay?(placed: PlacedRow<Row>[]): ReactNode;
  /** Shown when there are no rows. */
  empty?: ReactNode;
};

/** A list of any length, of which only the rows in sight exist, with a keyboard cursor. */
export function List<Row>(props: ListProps<Row>) {
  const { list, label, role = "listbox", render, heightOf } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const fitting = list.height / ROW_HEIGHT;
  // Heights beyond the page are unknown, so a list with taller rows leaves room for them at its end.
  const maxTop = Math.max(0, list.total - (heightOf ? Math.max(1, fitting / 3) : fitting));
  const travel = useRowScroll(scroller, list, maxTop);
  const top = useLoadedTop(list, Math.min(list.top, maxTop));
  const placed = place(list, top, heightOf);
  const keyOf = useRowKeys(Math.floor(top), placed.length);
  const picking = useRowPicking(list, placed, props);

  const aimAt = useAiming();
  const aimAtRow = (row: Row | undefined) => aimAt(row === undefined ? null : (props.focusOf?.(row) ?? null));

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget || event.altKey || event.metaKey) return;
    props.onKey?.(event, rowAt(list, list.cursor));
    if (event.defaultPrevented) return;
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      return picking.pickAtCursor();
    }
    const first = Math.ceil(list.top);
    const end = endOfSight(list, heightOf);
    const inSight = list.cursor >= first && list.cursor < end;
    const page = Math.max(1, end - first - 1);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    const step = steps[event.key as keyof typeof steps];
    if (step === undefined) return;
    event.preventDefault();
    const to = Math.max(0, Math.min(list.total - 1, (inSight ? list.cursor : first) + step));
    picking.moveCursor(to, event.shiftKey);
    aimAtRow(rowAt(list, to));
    if (to < first) list.scrollTo(to);
    else if (to >= end) list.scrollTo(Math.min(maxTop, first + to - end + 1));
  };

  const shift = (top % 1) * (placed[0]?.height ?? 0);
  const rowRole = { role: ROW_ROLES[role] };
  const active = placed.some(({ index }) => index === list.cursor) ? `${id}-${list.cursor}` : undefined;
  const listRole = { role, "aria-label": label, "aria-activedescendant": active, tabIndex: 0 };
  return (
    <div className={classes("list", props.className)}>
      <div ref={scroller} className="list-scroller" data-main {...{ ...listRole, onKeyDown }}>
        <div style={{ height: `calc(100% + ${travel}px)` }}>
          <div
            className="list-window"
            style={{ height: list.height }}
            {...picking.pointerHandlers}
            onPointerMove={({ target }) => aimAtRow(rowAt(list, indexUnder(target)))}
            onPointerLeave={() => aimAt(null)}
          >
            <div style={{ transform: `translateY(${-Math.round(shift)}px)` }}>
              {placed.map(({ row, index, height }) => {
                const selected = props.selected?.(row) ?? "none";
                const state = { ...rowRole, "aria-selected": selected === "whole", ...props.attributes?.(row) };
                const element = (
                  <div
                    {...state}
                    key={keyOf(index)}
                    id={`${id}-${index}`}
                    data-index={index}
                    data-selected={selected}
                    className={classes(
                      "row",
                      index === list.cursor && "cursor",
                      picking.covers(index) && "picking",
                      state.className,
                    )}
                    style={{ height, ...state.style }}
                  >
                    {render(row, index)}
                  </div>
                );
                return role === "grid" ? createElement("div", { key: keyOf(index), role: "row" }, element) : element;
              })}
              {props.overlay?.(placed)}
            </div>
          </div>
        </div>
      </div>
      {list.total === 0 && props.empty}
    </div>
  );
}

/** Where to draw: until the rows at `top` arrive, the list stays where it was and never shows a blank. */
function useLoadedTop(list: ListModel<unknown>, top: number): number {
  const loadedEnd = list.offset + list.rows.length;
  const loaded = (at: number) => at >= list.offset && Math.min(list.total, at + list.height / ROW_HEIGHT) <= loadedEnd;
  const [last, setLast] = useState(top);
  const shown = loaded(top) ? top : loaded(last) ? last : list.offset;
  if (shown !== last) setLast(shown);
  return shown;
}

function place<Row>(list: ListModel<Row>, top: number, heightOf?: HeightOf<Row>): PlacedRow<Row>[] {
  const placed: PlacedRow<Row>[] = [];
  for (let index = Math.floor(top), y = 0; y < list.height + (top % 1) * (placed[0]?.height ?? 0); index++) {
    const row = rowAt(list, index);
    if (row === undefined) break;
    const height = heightOf?.(row) ?? ROW_HEIGHT;
    placed.push({ row, index, y, height });
    y += height;
  }
  return placed;
}
