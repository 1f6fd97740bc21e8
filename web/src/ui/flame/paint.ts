import { innerName } from "../graph/names";
import type { Flame, Placed } from "./layout";

export const FRAME_HEIGHT = 18;
const PADDING = 4;
const NARROWEST_LABEL = 22;

/** The part of the graph that is in sight, in pixels. */
export type Sight = { top: number; width: number; height: number };

export type Look = { colour: string; selected: boolean; faded: boolean; italic: boolean };

export function paint<F extends Flame>(
  canvas: HTMLCanvasElement,
  placed: Placed<F>[],
  sight: Sight,
  lookOf: (frame: F) => Look,
) {
  canvas.width = Math.round(sight.width * devicePixelRatio);
  canvas.height = Math.round(sight.height * devicePixelRatio);
  const pen = canvas.getContext("2d");
  if (pen === null) return;
  const style = getComputedStyle(canvas);
  const accent = style.getPropertyValue("--accent");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.textBaseline = "middle";
  pen.lineWidth = 2;
  pen.strokeStyle = accent;
  for (const box of placed) {
    const y = box.frame.depth * FRAME_HEIGHT - sight.top;
    if (y <= -FRAME_HEIGHT || y >= sight.height) continue;
    const x = box.x * sight.width;
    const whole = box.width * sight.width;
    const width = whole > 3 ? whole - 1 : whole;
    const { colour, selected, faded, italic } = lookOf(box.frame);
    pen.globalAlpha = faded ? 0.3 : 1;
    pen.fillStyle = colour;
    pen.fillRect(x, y, width, FRAME_HEIGHT - 1);
    if (selected) pen.strokeRect(x + 1, y + 1, Math.max(0, width - 2), FRAME_HEIGHT - 3);
    if (width < NARROWEST_LABEL) continue;
    pen.globalAlpha = faded ? 0.5 : 1;
    pen.fillStyle = style.color;
    pen.font = `${italic ? "italic " : ""}11px ${style.fontFamily}`;
    pen.fillText(fitted(pen, box.frame.label, width - 2 * PADDING), x + PADDING, y + FRAME_HEIGHT / 2);
  }
}

/** A name loses its namespaces first, and then its end. */
export function fitted(pen: CanvasRenderingContext2D, label: string, room: number): string {
  const needed = pen.measureText(label).width;
  if (needed <= room) return label;
  let text = innerName(label, Math.floor((label.length * room) / needed)).replace(/^…/, "");
  if (pen.measureText(text).width <= room) return text;
  text = text.slice(0, Math.ceil((label.length * room) / needed));
  while (text !== "" && pen.measureText(`${text}…`).width > room) text = text.slice(0, -1);
  return text === "" ? "" : `${text}…`;
}
