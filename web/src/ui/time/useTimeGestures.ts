import {
  type KeyboardEvent,
  type PointerEvent,
  type RefObject,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { clamp, type Point } from "../graph/camera";
import { type Sight, timeAt } from "./sight";
import { lengthOf, rounded, type Span, shifted, zoomed } from "./span";

/** A press that moves less than this is a click. */
const SLOP = 4;

/** A place under the pointer: `x` across the canvas, and `y` from the top of the content. */
export type Spot = Point & { time: number };

type Drag = { start: Point; last: Point; top: number; brushes: boolean; moved: boolean };
type Actions = { onBrush(window: Span | null): void; onPick(spot: Spot): void };

export const timeKeys: [keys: string, action: string][] = [
  ["+, -, 0", "Zoom in, out, and to the whole run"],
  ["Shift+arrows", "Pan"],
  ["b", "Count only the time in sight"],
];

/** The wheel zooms and a drag pans. With Shift, or on the axis, a drag brushes a window. */
export function useTimeGestures(areas: RefObject<HTMLElement | null>[], sight: Sight, { onBrush, onPick }: Actions) {
  const drag = useRef<Drag>(null);
  const [brush, setBrush] = useState<Span | null>(null);
  const [pointer, setPointer] = useState<Point | null>(null);
  const pan = (pixels: number) => sight.move((span) => shifted(span, (pixels * lengthOf(span)) / sight.width));
  const spotAt = ({ x, y }: Point): Spot => ({ x, y: y + sight.top, time: timeAt(sight, x) });
  const between = (a: Point, b: Point) => {
    const [start = 0, end = 0] = [a.x, b.x].sort((p, q) => p - q).map((x) => timeAt(sight, clamp(x, 0, sight.width)));
    return rounded({ start, end });
  };

  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    // A pinch arrives as small steps with Ctrl, and some browsers count in lines.
    const scale = event.deltaMode > 0 ? 33 : event.ctrlKey ? 5 : 1;
    if (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      return pan((event.deltaX || event.deltaY) * scale);
    }
    const { x } = pointIn(event.currentTarget as Element, event);
    const factor = 2 ** (clamp(event.deltaY * scale, -200, 200) / -200);
    sight.move((span) => zoomed(span, factor, timeAt({ span, width: sight.width }, x)));
  });
  useEffect(() => {
    const listeners = new AbortController();
    const options = { signal: listeners.signal, passive: false }; // React's own listener can't stop the scrolling.
    for (const { current } of areas) current?.addEventListener("wheel", (event) => onWheel(event), options);
    return () => listeners.abort();
  }, [areas]);

  const handlers = (area: "axis" | "content") => ({
    onPointerDown(event: PointerEvent<HTMLElement>) {
      if (event.button !== 0) return;
      const start = pointIn(event.currentTarget, event);
      drag.current = { start, last: start, top: sight.top, brushes: area === "axis" || event.shiftKey, moved: false };
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent<HTMLElement>) {
      const at = pointIn(event.currentTarget, event);
      const now = drag.current;
      setPointer(area === "content" && now === null ? at : null);
      if (now === null || (!now.moved && Math.hypot(at.x - now.start.x, at.y - now.start.y) < SLOP)) return;
      drag.current = { ...now, last: at, moved: true };
      if (now.brushes) return setBrush(between(now.start, at));
      pan(now.last.x - at.x);
      sight.scrollTo(now.top + now.start.y - at.y);
    },
    onPointerUp() {
      const ended = drag.current;
      drag.current = null;
      setBrush(null);
      if (ended === null) return;
      const window = between(ended.start, ended.last);
      if (ended.moved && ended.brushes && lengthOf(window) > 0) onBrush(window);
      else if (!ended.moved && area === "axis") onBrush(null);
      else if (!ended.moved) onPick(spotAt(ended.start));
    },
    onPointerCancel() {
      drag.current = null;
      setBrush(null);
    },
    onPointerLeave: () => setPointer(null),
  });

  const onKeyDown = (event: KeyboardEvent) => {
    const zoom = (factor: number) => () =>
      sight.move((span) => zoomed(span, factor, pointer ? timeAt({ span, width: sight.width }, pointer.x) : undefined));
    const scroll = (share: number) => () => sight.scrollTo(sight.top + share * sight.height);
    const actions: Record<string, () => void> = {
      "+": zoom(2),
      "=": zoom(2),
      "-": zoom(0.5),
      "0": () => sight.move(() => sight.whole),
      b: () => onBrush(rounded(sight.span)),
      ...(event.shiftKey && {
        ArrowLeft: () => pan(-sight.width / 5),
        ArrowRight: () => pan(sight.width / 5),
        ArrowUp: scroll(-0.2),
        ArrowDown: scroll(0.2),
      }),
    };
    const action = actions[event.key];
    if (action === undefined) return;
    event.preventDefault();
    action();
  };

  return { brush, hover: pointer && spotAt(pointer), handlers, onKeyDown };
}

function pointIn(element: Element, { clientX, clientY }: { clientX: number; clientY: number }): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}
