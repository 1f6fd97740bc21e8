import type { RequestOf } from "../../api/backend";
import type { DrawnTrack, EventAnswer, TimeArrow, TimelineAnswer, TraceEvent } from "../../api/generated";
import { sameEvent } from "../../state/picked";
import { functionColour } from "../../ui/colours";
import { fitted } from "../../ui/flame/paint";
import { count, decimal } from "../../ui/format";
import { clamp } from "../../ui/graph/camera";
import { type Sight, xOf } from "../../ui/time/sight";
import type { Paint } from "../../ui/useCanvas";

const PADDING = 4;
const NARROWEST_LABEL = 24;
const LOWEST_LABEL = 14;
const ARROWHEAD = 6;
const MANY_ARROWS = 150;

/** An answer under the present sight, which a gesture may have moved on from the one that was asked for. */
export type Scene = {
  answer: TimelineAnswer;
  asked: RequestOf<"timeline-tracks">;
  sight: Pick<Sight, "span" | "width" | "top">;
};

/** Moves the answer's pixels to where their times are now. */
export function placer({ asked: { viewport }, sight }: Scene): (x: number) => number {
  const origin = xOf(sight, viewport.start);
  const scale = (xOf(sight, viewport.end) - origin) / viewport.width;
  return (x) => origin + x * scale;
}

/** Whole numbers keep all their digits. */
export const reading = (value: number) => (Number.isInteger(value) ? count(value) : decimal(value, 6));

type Pen = CanvasRenderingContext2D;
type Tools = { pen: Pen; colour(variable: string): string; scene: Scene; place(x: number): number; fills: string[] };

export const painter =
  (scene: Scene, picked: EventAnswer | undefined, dark: boolean): Paint =>
  (pen, colour) => {
    const { answer, sight } = scene;
    const fills = answer.looks.map(({ name }) => functionColour(name.brief, dark));
    const tools = { pen, colour, scene, place: placer(scene), fills };
    pen.translate(0, -sight.top);
    for (const track of answer.tracks) {
      pen.fillStyle = colour("--line");
      if (track.kind === "group" || track.height > answer.rowHeight) pen.fillRect(0, track.y, sight.width, 1);
      if (track.height > answer.rowHeight) pen.fillRect(0, track.y + track.height, sight.width, 1);
      if (track.kind === "group" || track.kind === "counter") paintCurve(tools, track);
      else paintSlices(tools, track);
      paintOverlays(tools, track);
    }
    const crowded = isCrowded(answer);
    for (const arrow of answer.arrows) paintArrow(tools, arrow, crowded, picked?.event);
    if (picked && sameEvent(picked.event, scene.asked.picked)) paintPicked(tools, picked);
  };

export const isCrowded = ({ arrows, arrowsLeftOut }: TimelineAnswer) => arrowsLeftOut || arrows.length > MANY_ARROWS;

function fillRuns({ pen, place }: Tools, edges: number[], y: number, height: number) {
  for (let i = 0; i < edges.length; i += 2) {
    const left = place(edges[i] ?? 0);
    pen.fillRect(left, y, Math.max(1, place(edges[i + 1] ?? 0) - left), height);
  }
}

function paintSlices(tools: Tools, track: DrawnTrack) {
  const { pen, colour, scene, place, fills } = tools;
  const { rowHeight, looks } = scene.answer;
  const height = rowHeight - (rowHeight > 20 ? 8 : rowHeight > 10 ? 2 : 1);
  const searching = scene.asked.search.trim() !== "";
  const [text, accent] = [colour("--text"), colour("--accent")];
  pen.fillStyle = colour("--line-strong");
  const inset = Math.ceil((rowHeight - height) / 2);
  fillRuns(tools, track.life, track.y + inset + Math.floor(height * 0.3), Math.ceil(height * 0.4));

  // One path for each colour: setting a colour costs far more than a box does.
  const paths = new Map<number, Path2D>();
  const wide: { x: number; y: number; width: number; look: number }[] = [];
  const { left, right, level, look } = track.slices;
  for (const [i, slot] of look.entries()) {
    const x = Math.max(-2, place(left[i] ?? 0));
    const whole = Math.min(scene.sight.width + 2, place(right[i] ?? 0)) - x;
    if (whole <= 0) continue;
    const [y, width] = [track.y + inset + (level[i] ?? 0) * rowHeight, whole > 5 ? whole - 1 : whole];
    if (!paths.has(slot)) paths.set(slot, new Path2D());
    paths.get(slot)?.rect(x, y, width, height);
    if (width > 5) wide.push({ x, y, width, look: slot });
  }
  for (const [slot, path] of paths) {
    pen.globalAlpha = searching && !looks[slot]?.lit ? 0.3 : 1;
    pen.fillStyle = fills[slot] ?? text;
    pen.fill(path);
  }
  pen.fillStyle = text;
  pen.strokeStyle = accent;
  pen.lineWidth = 1;
  for (const { x, y, width, look: slot } of height < LOWEST_LABEL ? [] : wide) {
    const { name, lit, throttled } = looks[slot] ?? {};
    pen.globalAlpha = searching && !lit ? 0.5 : 1;
    if (lit) pen.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
    if (width < NARROWEST_LABEL || name === undefined) continue;
    const label = fitted(pen, throttled ? `${name.brief} (throttled)` : name.brief, width - 2 * PADDING);
    pen.fillText(label, Math.max(0, x) + PADDING, y + height / 2);
  }
  pen.globalAlpha = 1;
}

/** A counter between its least and greatest value, or the share of a group's threads that are busy. */
function paintCurve({ pen, colour, place }: Tools, { curve, y, height, kind }: DrawnTrack) {
  if (curve === null) return;
  const range = curve.greatest - curve.least;
  const rise = (value: number) => (range > 0 ? (value - curve.least) / range : value > 0 ? 0.5 : 0) * (height - 3);
  const bottom = y + height - 1;
  for (const [i, x] of curve.edges.slice(0, -1).entries()) {
    const [left, right] = [Math.round(place(x)), Math.round(place(curve.edges[i + 1] ?? x))];
    const [low, high] = [rise(curve.lows[i] ?? 0), rise(curve.highs[i] ?? 0)];
    pen.fillStyle = colour("--bar");
    pen.globalAlpha = kind === "group" ? 1 : 0.35;
    pen.fillRect(left, bottom - low, right - left, low);
    pen.globalAlpha = 1;
    if (kind === "counter") pen.fillRect(left, bottom - high - 1, right - left, high - low + 1.5);
  }
  if (kind === "group" || height < 2 * LOWEST_LABEL) return;
  pen.fillStyle = colour("--text-muted");
  const values = range > 0 ? `${reading(curve.least)} to ${reading(curve.greatest)}` : reading(curve.least);
  pen.fillText(`${values} ${curve.unit}`, PADDING, y + height / 2);
}

function paintOverlays(tools: Tools, track: DrawnTrack) {
  const { pen, colour, scene, place } = tools;
  const { rowHeight } = scene.answer;
  const band = clamp(Math.round(rowHeight / 5), 1, 3);
  pen.fillStyle = colour("--error");
  for (const { y, edges } of track.waits) fillRuns(tools, edges, y + 1, band);
  pen.fillStyle = colour("--loop-shade");
  fillRuns(tools, track.path, track.y + rowHeight - band - 1, band);
  pen.fillStyle = colour("--accent");
  fillRuns(tools, track.lit, track.y + Math.max(1, Math.floor(track.height / rowHeight)) * rowHeight - 2, 2);
  for (const mark of track.marks) {
    const x = place(mark.x);
    pen.fillStyle = colour(mark.throttled ? "--warning" : "--text-muted");
    pen.fill(new Path2D(`M${x - 4} ${track.y}h8l-4 7z`));
  }
}

const arrowColours: Record<TimeArrow["kind"], string> = { message: "--text", link: "--variable", path: "--loop-shade" };

function paintArrow({ pen, colour, scene }: Tools, arrow: TimeArrow, crowded: boolean, picked: TraceEvent | undefined) {
  const chosen = arrow.event !== null && sameEvent(arrow.event, picked);
  const { from, to, cut } = endsOf(scene, arrow);
  pen.strokeStyle = pen.fillStyle = colour(chosen ? "--accent" : arrowColours[arrow.kind]);
  pen.lineWidth = chosen || arrow.kind === "path" ? 2 : 1;
  pen.globalAlpha = chosen || arrow.kind === "path" ? 1 : crowded ? 0.22 : 0.65;
  pen.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
  if (!cut) {
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const barb = (turn: number) =>
      `L${to.x - ARROWHEAD * Math.cos(angle + turn)} ${to.y - ARROWHEAD * Math.sin(angle + turn)}`;
    pen.fill(new Path2D(`M${to.x} ${to.y}${barb(0.45)}${barb(-0.45)}z`));
  }
  pen.globalAlpha = 1;
}

/** Cut to just beyond the sides, since deep in a zoom an end may lie billions of pixels away. */
export function endsOf({ sight }: Scene, arrow: TimeArrow) {
  const [x0, x1] = [xOf(sight, arrow.start), xOf(sight, arrow.end)];
  const at = (far: number, y: number) => {
    const x = clamp(far, -20, sight.width + 20);
    return { x, y: x === far || x0 === x1 ? y : arrow.fromY + ((x - x0) / (x1 - x0)) * (arrow.toY - arrow.fromY) };
  };
  const to = at(x1, arrow.toY);
  return { from: at(x0, arrow.fromY), to, cut: to.x !== x1 };
}

function paintPicked({ pen, colour, scene }: Tools, picked: EventAnswer) {
  const { pickedY, rowHeight, arrows } = scene.answer;
  if (pickedY === null || arrows.some(({ event }) => sameEvent(event, picked.event))) return;
  const [left = 0, right = 0] = [picked.start, picked.end].map((time) =>
    clamp(xOf(scene.sight, time), -9, scene.sight.width + 9),
  );
  pen.strokeStyle = colour("--accent");
  pen.lineWidth = 2;
  pen.strokeRect(left - 1, pickedY, Math.max(2, right - left) + 1, rowHeight);
}
