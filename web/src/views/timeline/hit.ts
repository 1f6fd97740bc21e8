import type { DrawnTrack, Look, TraceEvent } from "../../api/generated";
import { clamp, type Point } from "../../ui/graph/camera";
import { endsOf, isCrowded, placer, type Scene } from "./paint";

/** How far the pointer may miss something thin. */
const REACH = 3;

export type Hit = { track: DrawnTrack | undefined; event: TraceEvent | null; look?: Look; value?: [number, number] };

/** What is drawn at a point, whose `y` counts from the top of all rows. */
export function hitAt(scene: Scene, point: Point): Hit {
  const { tracks, arrows, rowHeight } = scene.answer;
  const track = tracks.find(({ y, height }) => point.y >= y && point.y < y + height);
  const place = placer(scene);
  const mark = track?.marks.find(({ x }) => Math.abs(place(x) - point.x) <= REACH + 1 && point.y < track.y + 8);
  if (track && mark) return { track, event: { kind: "mark", lane: track.lane, id: mark.id } };

  const inRow = track ? hitInRow(scene, track, point.x, Math.floor((point.y - track.y) / rowHeight)) : null;
  // Among many arrows, one would lie over every call.
  const reach = isCrowded(scene.answer) && inRow?.event ? 0 : REACH;
  const [arrow] = arrows
    .filter(({ event }) => event !== null)
    .map((it) => ({ event: it.event, away: distance(point, endsOf(scene, it)) }))
    .filter(({ away }) => away < reach)
    .sort((a, b) => a.away - b.away);
  return arrow ? { track, event: arrow.event } : (inRow ?? { track, event: null });
}

/** Without a level, the deepest that is drawn there. */
export function hitInRow(scene: Scene, track: DrawnTrack, x: number, level?: number): Hit {
  const place = placer(scene);
  const { slices, curve } = track;
  if (curve !== null) {
    const i = curve.edges.findLastIndex((edge) => place(edge) <= x);
    const [low, high] = [curve.lows[i], curve.highs[i]];
    return { track, event: null, value: low === undefined || high === undefined ? undefined : [low, high] };
  }
  const within = (reach: number) =>
    slices.left.findLastIndex(
      (left, i) =>
        (level ?? slices.level[i]) === slices.level[i] &&
        place(left) - reach <= x &&
        x < place(slices.right[i] ?? left) + reach,
    );
  const i = within(0) >= 0 || level === undefined ? within(0) : within(REACH);
  const id = slices.id[i];
  if (id === undefined) return { track, event: null };
  const event: TraceEvent = { kind: track.kind === "spans" ? "span" : "call", lane: track.lane, id };
  return { track, event, look: scene.answer.looks[slices.look[i] ?? 0] };
}

function distance(point: Point, { from, to }: { from: Point; to: Point }): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = clamp(((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(from.x + along * dx - point.x, from.y + along * dy - point.y);
}
