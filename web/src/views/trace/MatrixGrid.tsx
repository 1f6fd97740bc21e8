import { type KeyboardEvent, type MouseEvent, type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import type { MatrixAnswer, MatrixCell } from "../../api/generated";
import { heat } from "../../ui/colours";
import { clamp, type Point, type Size } from "../../ui/graph/camera";
import { Tooltip } from "../../ui/Tooltip";
import { type Paint, useCanvas } from "../../ui/useCanvas";

const TOP = 32;
const LARGEST_CELL = 44;
const SHADES = 24;

type MatrixGridProps = {
  matrix: MatrixAnswer;
  /** From 0 to 1 on the ramp, or null where the measure is unknown. */
  level(cell: MatrixCell): number | null;
  tooltip(cell: MatrixCell): ReactNode;
  onPick(cell: MatrixCell): void;
  onZoomOut(): void;
};

/** Senders down the side and receivers along the top, with a line between hosts. */
export function MatrixGrid({ matrix, level, tooltip, onPick, onZoomOut }: MatrixGridProps) {
  const root = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Size>({ width: 0, height: 0 });
  const [cursor, setCursor] = useState<Point | null>(null);
  useEffect(() => {
    const element = root.current;
    if (element === null) return;
    const observer = new ResizeObserver(() => setRoom({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const { senders, receivers, cells } = matrix;
  const left = Math.min(120, 26 + 6.5 * Math.max(...senders.map(({ label }) => label.length)));
  const side = Math.min(
    LARGEST_CELL,
    (room.width - left - 8) / receivers.length,
    (room.height - TOP - 6) / senders.length,
  );
  const paint = useCallback<Paint>(
    (pen, colour) => {
      const [width, height] = [side * receivers.length, side * senders.length];
      pen.translate(left, TOP);
      pen.fillStyle = colour("--bg-chrome");
      pen.fillRect(0, 0, width, height);
      const shades = Array.from({ length: SHADES + 1 }, (_, i) =>
        heat(i / SHADES).replace(/var\((.*?)\)/g, (_whole, variable) => colour(variable)),
      );
      const size = side > 8 ? side - 1 : Math.max(1, side);
      for (const cell of cells) {
        const shade = level(cell);
        pen.fillStyle = shade === null ? colour("--line-strong") : (shades[Math.round(shade * SHADES)] ?? "");
        pen.fillRect(cell.to * side, cell.from * side, size, size);
      }
      pen.fillStyle = colour("--text-muted");
      // Ranks that were dealt out to the hosts in turn would have a line between any two.
      const parted = [senders, receivers].every(
        (heads) => heads.filter((it) => it.startsHost).length <= heads.length / 2,
      );
      const widest = Math.max(...receivers.map(({ label }) => pen.measureText(label).width));
      pen.textAlign = "center";
      pen.fillText("to", width / 2, -24);
      for (const [i, { label, startsHost }] of receivers.entries()) {
        if (i % Math.ceil((widest + 8) / side) === 0) pen.fillText(label, (i + 0.5) * side, -8);
        if (startsHost && parted) pen.fillRect(i * side - 1, 0, 0.75, height);
      }
      pen.textAlign = "right";
      pen.fillText("from", -5, -8);
      for (const [i, { label, startsHost }] of senders.entries()) {
        if (i % Math.ceil(14 / side) === 0) pen.fillText(label, -5, Math.max(5, (i + 0.5) * side), left - 8);
        if (startsHost && parted) pen.fillRect(0, i * side - 1, width, 0.75);
      }
    },
    [senders, receivers, cells, level, left, side],
  );
  const canvas = useCanvas(room.width, room.height, paint);

  const cellAt = (at: Point | null) => cells.find(({ from, to }) => from === at?.y && to === at.x);
  const under = ({ clientX, clientY, currentTarget }: MouseEvent): Point => {
    const box = currentTarget.getBoundingClientRect();
    return { x: Math.floor((clientX - box.left - left) / side), y: Math.floor((clientY - box.top - TOP) / side) };
  };
  const pickAt = (at: Point | null) => {
    const cell = cellAt(at);
    if (cell) onPick(cell);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
    const [dx = 0, dy = 0] = cursor === null ? [] : (step ?? []);
    const x = clamp((cursor?.x ?? 0) + dx, 0, receivers.length - 1);
    if (step) setCursor({ x, y: clamp((cursor?.y ?? 0) + dy, 0, senders.length - 1) });
    else if (event.key === "Enter") pickAt(cursor);
    else if (event.key === "0" || event.key === "-") onZoomOut();
    else return;
    event.preventDefault();
  };

  const told = cellAt(cursor);
  const inside = cursor && receivers[cursor.x] && senders[cursor.y];
  const corner = cursor && { x: left + cursor.x * side, y: TOP + cursor.y * side };
  return (
    <div
      ref={root}
      className="matrix"
      role="application"
      aria-label="Message matrix"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes its own keys
      tabIndex={0}
      data-main
      onKeyDown={onKeyDown}
      onClick={(event) => pickAt(under(event))}
      onMouseMove={(event) => setCursor(under(event))}
      onMouseLeave={() => setCursor(null)}
      onBlur={() => setCursor(null)}
    >
      <canvas ref={canvas} style={room} />
      {inside && corner && (
        <span className="matrix-cursor" style={{ left: corner.x, top: corner.y, width: side, height: side }} />
      )}
      {told && corner && (
        <Tooltip at={{ x: corner.x + side / 2, y: corner.y + side / 2 }} room={room}>
          {tooltip(told)}
        </Tooltip>
      )}
    </div>
  );
}
