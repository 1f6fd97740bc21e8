import type { CityCall } from "../../api/generated";
import { middle } from "../../ui/graph/camera";
import type { Position } from "./camera";
import type { Ground } from "./layout";

/** The calls from one file to another, as a curve of `STEPS` pieces. */
export type Arc = CityCall & { points: Position[] };

export const STEPS = 48;
/** 0 is a straight line, and 1 follows the folders closely. */
const TIGHTNESS = 0.88;
const LIFT = 0.2;

/** Curves that follow the folders from the caller up and down to the callee, so that those alike run together. */
export function bundle(calls: CityCall[], cities: Ground[]): Arc[] {
  return calls.flatMap((call) => {
    const [from, to] = [cities[call.from], cities[call.to]];
    return from && to ? [{ ...call, points: curve(route(from, to)) }] : [];
  });
}

function route(from: Ground, to: Ground): Position[] {
  const chain = (ground: Ground) => {
    const all = [ground];
    for (let outer = ground.around; outer !== null; outer = outer.around) all.push(outer);
    return all;
  };
  const [up, down] = [chain(from), chain(to)];
  const common = up.find((ground) => down.includes(ground)) ?? from;
  const [rising, falling] = [up.slice(0, up.indexOf(common)), down.slice(0, down.indexOf(common)).reverse()];
  // Through the middle of what both lie in, all bundles would run together.
  const grounds = [...rising, ...(rising.length + falling.length > 2 ? [] : [common]), ...falling];
  const [start, end] = [middle(from), middle(to)];
  const tightness = grounds.length > 3 ? TIGHTNESS : TIGHTNESS / 2;
  return grounds.map((ground, i) => {
    const { x, y } = middle(ground);
    const along = i / (grounds.length - 1);
    return {
      x: tightness * x + (1 - tightness) * (start.x + along * (end.x - start.x)),
      y: tightness * y + (1 - tightness) * (start.y + along * (end.y - start.y)),
      z: LIFT * Math.sqrt(common.width * common.height) * 4 * along * (1 - along),
    };
  });
}

/** A uniform cubic B-spline. A mirror image of its neighbour beyond each end makes it reach the ends. */
function curve(controls: Position[]): Position[] {
  const last = controls.length - 1;
  const at = (i: number, axis: keyof Position): number =>
    controls[i]?.[axis] ?? (i < 0 ? 2 * at(0, axis) - at(1, axis) : 2 * at(last, axis) - at(last - 1, axis));
  return Array.from({ length: STEPS + 1 }, (_, step) => {
    const piece = Math.min(last - 1, Math.floor((step * last) / STEPS));
    const t = (step * last) / STEPS - piece;
    const weights = [(1 - t) ** 3, 3 * t ** 3 - 6 * t * t + 4, -3 * t ** 3 + 3 * t * t + 3 * t + 1, t ** 3];
    const along = (axis: keyof Position) => weights.reduce((sum, w, i) => sum + (w * at(piece + i - 1, axis)) / 6, 0);
    return { x: along("x"), y: along("y"), z: along("z") };
  });
}
