import { type HTMLAttributes, type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import type { Focus } from "../api/generated";
import { useAiming } from "../dock/viewContext";
import { classes } from "./format";
import { endOfSight, type HeightOf, type ListModel, ROW_HEIGHT, rowAt } from "./listModel";
import { type PlacedRow, place, Sheet, useSheetKey } from "./Sheet";
import { indexUnder, onControl, useRowPicking } from "./useRowPicking";
import { useRowScroll } from "./useRowScroll";

const ROW_ROLES = { listbox: "option", tree: "treeitem", grid: "gridcell" };

type ListProps<Row, Model extends ListModel<Row>> = {
  list: Model & { rows: Row[]; ahead?: NoInfer<Model> };
  label: string;
  /** Rows that hold buttons need "grid" or "tree": a screen reader takes an option for plain text. */
  role?: "listbox" | "tree" | "grid";
  className?: string;
  /** The row's content, which is laid out as a flex row. It is a row of `from`: the list, or its `ahead`. */
  render(row: Row, index: number, from: Model): ReactNode;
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
export function List<Row, Model extends ListModel<Row>>(props: ListProps<Row, Model>) {
  const { list, label, role = "listbox", render, heightOf } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const fitting = list.height / ROW_HEIGHT;
  // Heights beyond the page are unknown, so a list with taller rows leaves room for them at its end.
  const maxTop = Math.max(0, list.total - (heightOf ? Math.max(1, fitting / 3) : fitting));
  const travel = useRowScroll(scroller, list, maxTop);
  const top = useLoadedTop(list, Math.min(list.top, maxTop));
  const placed = place(list, top, heightOf);
  const sheet = useSheetKey(list);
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

  const rowProps = ({ row, index, height }: PlacedRow<Row>, from: Model) => {
    const selected = props.selected?.(row) ?? "none";
    const own = props.attributes?.(row);
    const isCursor = from === list && index === list.cursor;
    return {
      role: ROW_ROLES[role],
      "aria-selected": selected === "whole",
      ...own,
      id: isCursor ? `${id}-${index}` : undefined,
      "data-index": index,
      "data-selected": selected,
      className: classes("row", isCursor && "cursor", picking.covers(index) && "picking", own?.className),
      style: { height, ...own?.style },
      children: render(row, index, from),
    };
  };
  const { ahead } = list;
  const isGrid = role === "grid";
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
            onPointerMove={(event) => aimAtRow(onControl(event) ? undefined : rowAt(list, indexUnder(event.target)))}
            onPointerLeave={() => aimAt(null)}
          >
            {ahead && (
              <Sheet
                key={sheet + 1}
                placed={place(ahead, ahead.top, heightOf)}
                top={ahead.top}
                covered
                isGrid={isGrid}
                propsOf={(at) => rowProps(at, ahead)}
              />
            )}
            <Sheet key={sheet} placed={placed} top={top} isGrid={isGrid} propsOf={(at) => rowProps(at, list)}>
              {props.overlay?.(placed)}
            </Sheet>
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
