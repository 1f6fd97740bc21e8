import { type MouseEvent, type PointerEvent, useEffect, useEffectEvent, useRef, useState } from "react";
import { type ListModel, rowAt } from "./listModel";

/** The row is kept because a long drag leaves the page that it came from. */
type End<Row> = { index: number; row: Row };
type Pickers<Row> = { onPick(row: Row): void; onPickRange?(first: Row, last: Row): void };

const EDGE_SCROLL_MS = 40;

/** NaN if the element is in no row. */
export const indexUnder = (target: EventTarget | null) =>
  Number((target as Element | null)?.closest<HTMLElement>("[data-index]")?.dataset.index);

/** Such a click picks no row. */
export const onControl = (event: MouseEvent) => (event.target as Element).closest("button, input, a") !== null;

/** Turns clicks, drags and keys into picks. A range is only previewed until the button or Enter ends it. */
export function useRowPicking<Row>(list: ListModel<Row>, inSight: End<Row>[], { onPick, onPickRange }: Pickers<Row>) {
  const anchor = useRef<End<Row> | null>(null);
  const [range, setRange] = useState<{ from: End<Row>; to: number; dragged: boolean } | null>(null);
  /** How far the pointer is above (negative) or below the list. */
  const overshoot = useRef(0);

  const endAt = (index: number) => {
    const row = rowAt(list, index);
    return row === undefined ? null : { index, row };
  };
  const endUnder = (target: EventTarget | null) => endAt(indexUnder(target));

  const finish = () => {
    const to = endAt(range?.to ?? list.cursor);
    const from = range?.from ?? to;
    setRange(null);
    if (from === null || to === null) return;
    anchor.current = from;
    list.setCursor(to.index);
    if (from.index === to.index) onPick(to.row);
    else if (from.index < to.index) onPickRange?.(from.row, to.row);
    else onPickRange?.(to.row, from.row);
  };

  const drag = useEffectEvent((event: globalThis.PointerEvent) => {
    const to = endUnder(event.target);
    if (range && to && overshoot.current === 0 && to.index !== range.to) setRange({ ...range, to: to.index });
  });
  const scrollAtEdge = useEffectEvent(() => {
    const edge = overshoot.current < 0 ? inSight[0] : inSight.at(-1);
    if (range === null || edge === undefined || overshoot.current === 0) return;
    list.scrollTo(list.top + Math.sign(overshoot.current) * Math.min(8, Math.ceil(Math.abs(overshoot.current) / 16)));
    setRange({ ...range, to: edge.index });
  });
  const release = useEffectEvent(finish);
  const [dragArea, setDragArea] = useState<HTMLElement | null>(null);
  const dragging = range?.dragged === true;
  useEffect(() => {
    if (!dragging || dragArea === null) return;
    const listeners = new AbortController();
    const { signal } = listeners;
    const measure = ({ clientY }: globalThis.PointerEvent) => {
      const { top, bottom } = dragArea.getBoundingClientRect();
      overshoot.current = Math.min(0, clientY - top) + Math.max(0, clientY - bottom);
    };
    overshoot.current = 0;
    addEventListener("pointermove", measure, { signal, capture: true });
    dragArea.addEventListener("pointermove", (event) => drag(event), { signal });
    addEventListener("pointerup", () => release(), { signal });
    addEventListener("pointercancel", () => setRange(null), { signal });
    const timer = setInterval(() => scrollAtEdge(), EDGE_SCROLL_MS);
    return () => {
      listeners.abort();
      clearInterval(timer);
    };
  }, [dragging, dragArea]);

  const onPointerDown = (event: PointerEvent<HTMLElement>) => {
    const at = endUnder(event.target);
    if (at === null || event.button !== 0 || onControl(event)) return;
    setDragArea(event.currentTarget);
    setRange({ from: (event.shiftKey && anchor.current) || at, to: at.index, dragged: true });
  };
  const onClick = (event: MouseEvent) => {
    const at = endUnder(event.target);
    if (at === null || onControl(event)) return;
    list.setCursor(at.index);
    onPick(at.row);
  };

  return {
    pointerHandlers: onPickRange ? { onPointerDown } : { onClick },
    pickAtCursor: finish,
    moveCursor(to: number, extend: boolean) {
      const from = extend && onPickRange ? (range?.from ?? endAt(list.cursor)) : null;
      setRange(from && { from, to, dragged: false });
      list.setCursor(to);
    },
    covers: (index: number) => range !== null && (index - range.from.index) * (index - range.to) <= 0,
  };
}
