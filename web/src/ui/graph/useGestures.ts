import { type MouseEvent, type PointerEvent, type RefObject, useLayoutEffect, useRef, useState } from "react";
import { around, type Box, type CameraStore, clamp, type Point, zoomed } from "./camera";

/** A press that moves less than this is a click. */
export const SLOP = 4;

type Drag = { start: Point; last: Point; brushes: boolean; moved: boolean };

/** Keeps the camera's size; the wheel zooms it and a drag pans it, or with Shift draws the brush. */
export function useGestures(root: RefObject<HTMLElement | null>, store: CameraStore, onBrush?: (area: Box) => void) {
  const drag = useRef<Drag>(null);
  const [brush, setBrush] = useState<Box | null>(null);

  useLayoutEffect(() => {
    const element = root.current;
    if (element === null) return;
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = element;
      if (width === 0 || height === 0) return;
      store.setState((old) => ({
        width,
        height,
        x: old.x + (width - old.width) / 2,
        y: old.y + (height - old.height) / 2,
      }));
    };
    const onWheel = (event: WheelEvent) => {
      event.preventDefault();
      const camera = zoomed(store.getState(), wheelFactor(event), pointIn(element, event));
      store.setState({ ...camera, x: camera.x - event.deltaX });
    };
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("wheel", onWheel, { passive: false }); // React's own listener can't stop the page's zoom.
    return () => {
      observer.disconnect();
      element.removeEventListener("wheel", onWheel);
    };
  }, [root, store]);

  const area = (...corners: Point[]) => {
    const { x, y, zoom } = store.getState();
    return around(corners.map((at) => ({ x: (at.x - x) / zoom, y: (at.y - y) / zoom, width: 0, height: 0 })));
  };

  const handlers = {
    onPointerDown(event: PointerEvent<HTMLElement>) {
      const start = pointIn(event.currentTarget, event);
      drag.current = { start, last: start, brushes: event.shiftKey && onBrush !== undefined, moved: false };
    },
    onPointerMove(event: PointerEvent<HTMLElement>) {
      const now = drag.current;
      if (now === null || (event.buttons & 1) === 0) return;
      const at = pointIn(event.currentTarget, event);
      if (!now.moved && Math.hypot(at.x - now.start.x, at.y - now.start.y) < SLOP) return;
      if (!now.moved) event.currentTarget.setPointerCapture(event.pointerId);
      if (now.brushes) setBrush(area(now.start, at));
      else store.setState(({ x, y }) => ({ x: x + at.x - now.last.x, y: y + at.y - now.last.y }));
      drag.current = { ...now, last: at, moved: true };
    },
    onPointerUp() {
      const ended = drag.current;
      drag.current = null;
      if (ended?.brushes && ended.moved) onBrush?.(area(ended.start, ended.last));
      setBrush(null);
    },
    onPointerCancel() {
      drag.current = null;
      setBrush(null);
    },
    /** The keys go on working after a click on a button of the drawing. */
    onMouseDown(event: MouseEvent<HTMLElement>) {
      event.preventDefault();
      event.currentTarget.focus();
    },
  };
  return { brush, handlers };
}

export function pointIn(element: Element, { clientX, clientY }: { clientX: number; clientY: number }): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** How much a step of the wheel zooms. A pinch arrives as small steps with Ctrl, and some browsers count in lines. */
export function wheelFactor(event: WheelEvent): number {
  const pixels = event.deltaY * (event.deltaMode > 0 ? 33 : event.ctrlKey ? 5 : 1);
  return 2 ** (clamp(pixels, -150, 150) / -350);
}
