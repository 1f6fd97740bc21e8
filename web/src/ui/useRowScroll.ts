import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { type ListModel, ROW_HEIGHT } from "./listModel";

/** Firefox can't scroll past 17 M pixels, nor Chromium past 33 M, and both get coarse well before that. */
const MAX_TRAVEL = 4_000_000;

/**
 * Ties a native scroll bar to `list.top`. In a list too long for the browser, a pixel of the bar stands for more than
 * a pixel of rows, so the wheel is handled here to keep its usual speed.
 */
export function useRowScroll(element: RefObject<HTMLElement | null>, list: ListModel<unknown>, maxTop: number) {
  const travel = Math.min(Math.ceil(maxTop * ROW_HEIGHT), MAX_TRAVEL);
  /** The last position on which the bar and the list agreed. */
  const agreed = useRef({ top: 0, travel, scrollTop: 0 });

  const moveBar = () => {
    const scroller = element.current;
    if (scroller === null) return;
    scroller.scrollTop = maxTop === 0 ? 0 : (list.top / maxTop) * travel;
    agreed.current = { top: list.top, travel, scrollTop: scroller.scrollTop };
  };
  // Moving the bar makes the browser lay out the page, so it waits until all views have changed.
  const frame = useRef(0);
  const moveBarNow = useEffectEvent(() => {
    frame.current = 0;
    moveBar();
  });
  useLayoutEffect(() => {
    if (list.total > 0 && list.top > maxTop) list.scrollTo(maxTop);
    else if (agreed.current.top !== list.top || agreed.current.travel !== travel)
      frame.current ||= requestAnimationFrame(() => moveBarNow());
  });

  const onResize = useEffectEvent((scroller: HTMLElement) => {
    if (scroller.clientHeight === 0) return;
    list.setHeight(scroller.clientHeight);
    moveBar();
  });
  const onScroll = useEffectEvent(({ scrollTop }: HTMLElement) => {
    if (scrollTop === agreed.current.scrollTop || travel === 0 || frame.current !== 0) return;
    const top = Math.min(1, Math.max(0, scrollTop / travel)) * maxTop;
    agreed.current = { top, travel, scrollTop };
    list.scrollTo(top);
  });
  const wheeledTo = useRef(0); // Several wheel events may come between two renders.
  useLayoutEffect(() => {
    wheeledTo.current = list.top;
  }, [list.top]);
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (event.ctrlKey) return;
    event.preventDefault();
    const rows = event.deltaY * ([1 / ROW_HEIGHT, 1, list.height / ROW_HEIGHT][event.deltaMode] ?? 0);
    wheeledTo.current = Math.min(maxTop, Math.max(0, wheeledTo.current + rows));
    list.scrollTo(wheeledTo.current);
  });

  const scaled = travel === MAX_TRAVEL;
  useEffect(() => {
    const scroller = element.current;
    if (scroller === null) return;
    const observer = new ResizeObserver(() => onResize(scroller));
    observer.observe(scroller);
    // The browser resets the bar of a panel that is moved in the dock.
    const arrival = new IntersectionObserver(() => onResize(scroller));
    arrival.observe(scroller);
    const listeners = new AbortController();
    const { signal } = listeners;
    scroller.addEventListener("scroll", () => onScroll(scroller), { signal });
    if (scaled) scroller.addEventListener("wheel", (event) => onWheel(event), { signal, passive: false });
    return () => {
      observer.disconnect();
      arrival.disconnect();
      listeners.abort();
    };
  }, [element, scaled]);

  return travel;
}
