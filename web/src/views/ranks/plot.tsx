import { type PointerEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import type { Point, Size } from "../../ui/graph/camera";
import { Tooltip } from "../../ui/Tooltip";
import { type Paint, useCanvas } from "../../ui/useCanvas";

export const MARGIN = { left: 62, right: 14, top: 10, bottom: 22 };
const LEAST_DRAG = 4;

/** Maps values to pixels. */
export type Scale = { (value: number): number; ticks(gapPixels: number): number[] };

export function scale(low: number, high: number, from: number, to: number): Scale {
  const span = high - low || 1;
  return Object.assign((value: number) => from + ((value - low) / span) * (to - from), {
    ticks(gapPixels: number) {
      const least = (span * gapPixels) / Math.max(1, Math.abs(to - from));
      const power = 10 ** Math.floor(Math.log10(least));
      const step = power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
      const first = Math.ceil(low / step);
      return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step + 0);
    },
  });
}

/** The grid of the vertical axis, with its labels. */
export function paintGrid(
  ...[context, colour, y, width, label]: [...Parameters<Paint>, Scale, number, (value: number) => string]
) {
  context.textAlign = "right";
  for (const value of y.ticks(32)) {
    context.fillStyle = colour("--line");
    context.fillRect(MARGIN.left, Math.round(y(value)), width - MARGIN.left - MARGIN.right, 1);
    context.fillStyle = colour("--text-muted");
    context.fillText(label(value), MARGIN.left - 6, y(value));
  }
}

export function useRoom() {
  const box = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = box.current;
    if (!element) return;
    const measure = () => setRoom({ width: element.clientWidth, height: element.clientHeight });
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { box, room };
}

type PlotProps = {
  label: string;
  room: Size;
  paint: Paint;
  /** Whether a drag takes the whole height. */
  columns?: boolean;
  tooltip(at: Point): ReactNode;
  onClick(at: Point, adding: boolean): void;
  /** From the upper left to the lower right. */
  onDrag(from: Point, to: Point, adding: boolean): void;
};

/** A canvas on which a click or a drag picks. Its parent is positioned. */
export function Plot({ label, room, paint, columns, tooltip, onClick, onDrag }: PlotProps) {
  const canvas = useCanvas(room.width, room.height, paint);
  const [start, setStart] = useState<Point | null>(null);
  const [at, setAt] = useState<Point | null>(null);
  const pointOf = ({ nativeEvent }: PointerEvent) => ({ x: nativeEvent.offsetX, y: nativeEvent.offsetY });
  const boxTo = (end: Point | null) =>
    start && end && Math.hypot(end.x - start.x, end.y - start.y) >= LEAST_DRAG
      ? {
          left: Math.min(start.x, end.x),
          top: columns ? 0 : Math.min(start.y, end.y),
          width: Math.abs(end.x - start.x),
          height: columns ? room.height : Math.abs(end.y - start.y),
        }
      : null;
  const release = (event: PointerEvent) => {
    const adding = event.shiftKey || event.ctrlKey || event.metaKey;
    const box = boxTo(pointOf(event));
    if (box) onDrag({ x: box.left, y: box.top }, { x: box.left + box.width, y: box.top + box.height }, adding);
    else if (start) onClick(start, adding);
    setStart(null);
  };
  const band = boxTo(at);
  const told = at && !band && tooltip(at);
  return (
    <>
      <canvas
        ref={canvas}
        role="img"
        aria-label={label}
        style={room}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setStart(pointOf(event));
        }}
        onPointerMove={(event) => setAt(pointOf(event))}
        onPointerLeave={() => setAt(null)}
        onPointerCancel={() => setStart(null)}
        onPointerUp={release}
      />
      {band && <div className="ranks-band" style={band} />}
      {at && told && <Tooltip {...{ at, room }}>{told}</Tooltip>}
    </>
  );
}
