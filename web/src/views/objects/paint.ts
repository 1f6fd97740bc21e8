import type { ClassTrack, MethodBox, ObjectTrack, ObjectTracksAnswer, Viewport } from "../../api/generated";
import { functionColour } from "../../ui/colours";
import { fitted } from "../../ui/flame/paint";
import { clamp } from "../../ui/graph/camera";
import { type Sight, xOf } from "../../ui/time/sight";
import type { Paint } from "../../ui/useCanvas";

export const ROW = 16;
const PADDING = 4;
const NARROWEST_LABEL = 24;

/** An answer under the present sight, which a gesture may have moved on from its viewport. */
export type Scene = { answer: ObjectTracksAnswer; viewport: Viewport; sight: Pick<Sight, "span" | "width" | "top"> };

type Tools = { pen: CanvasRenderingContext2D; colour(variable: string): string; scene: Scene };

/** Where a column of the answer is now. */
function place({ viewport, sight }: Scene, x: number): number {
  const time = viewport.start + (x * (viewport.end - viewport.start)) / viewport.width;
  return clamp(xOf(sight, time), -2, sight.width + 2);
}

/** The box under a point of a row, or one that is nearly so. */
export function boxAt(scene: Scene, track: ObjectTrack, x: number): MethodBox | undefined {
  const within = (slack: number) =>
    track.boxes.find((box) => x >= place(scene, box.left) - slack && x < place(scene, box.right) + slack);
  return within(0) ?? within(3);
}

export const painter =
  (scene: Scene, dark: boolean): Paint =>
  (pen, colour) => {
    pen.translate(0, -scene.sight.top);
    for (const track of scene.answer.classes) paintClass({ pen, colour, scene }, track);
    for (const track of scene.answer.tracks) {
      paintLife({ pen, colour, scene }, track);
      paintCalls({ pen, colour, scene }, track, dark);
    }
  };

/** How many of its objects live, against the most that do at once in sight. */
function paintClass({ pen, colour, scene }: Tools, { row, alive }: ClassTrack) {
  const most = Math.max(1, ...alive);
  pen.fillStyle = colour("--bar");
  pen.globalAlpha = 0.6;
  for (const [x, living] of alive.entries()) {
    const height = living === 0 ? 0 : Math.max(1, ((ROW - 4) * living) / most);
    const [left, right] = [Math.round(place(scene, x)), Math.round(place(scene, x + 1))];
    pen.fillRect(left, (row + 1) * ROW - 1 - height, right - left, height);
  }
  pen.globalAlpha = 1;
}

/** A line, with a bar at each end that was seen: the constructor and the destructor. */
function paintLife({ pen, colour, scene: { sight } }: Tools, { row, facts, lit }: ObjectTrack) {
  const [left = 0, right = 0] = [facts.start, facts.end].map((time) => clamp(xOf(sight, time), -9, sight.width + 9));
  const y = row * ROW;
  if (lit) {
    pen.fillStyle = colour("--selected-part");
    pen.fillRect(0, y, sight.width, ROW);
  }
  pen.fillStyle = colour("--bar");
  pen.fillRect(left, y + ROW / 2 - 1, right - left, 2);
  pen.fillStyle = colour("--text-muted");
  if (facts.constructed) pen.fillRect(left - 2, y + 1, 1.5, ROW - 2);
  if (facts.destroyed) pen.fillRect(right + 1, y + 1, 1.5, ROW - 2);
}

function paintCalls({ pen, colour, scene }: Tools, { row, boxes }: ObjectTrack, dark: boolean) {
  const y = row * ROW + 1;
  const text = colour("--text");
  for (const box of boxes) {
    const look = scene.answer.looks[box.look];
    const left = place(scene, box.left);
    const width = Math.max(1, place(scene, box.right) - left);
    if (look === undefined) continue;
    pen.fillStyle = functionColour(look.name.brief, dark);
    pen.fillRect(left, y, width > 5 ? width - 1 : width, ROW - 2);
    if (box.blocked) {
      pen.fillStyle = colour("--error");
      pen.fillRect(left, y, width, 2);
    }
    if (look.lit) {
      pen.fillStyle = colour("--accent");
      pen.fillRect(left, y + ROW - 4, width, 2);
    }
    if (width < NARROWEST_LABEL) continue;
    pen.fillStyle = text;
    const method = look.name.brief.split("::").at(-1) ?? "";
    pen.fillText(fitted(pen, method, width - 2 * PADDING), Math.max(0, left) + PADDING, y + ROW / 2);
  }
}
