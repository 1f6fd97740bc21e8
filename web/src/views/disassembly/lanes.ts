import type { Arrow } from "../../api/generated";

export type LanedArrow = Arrow & { lane: number };

/**
 * Gives each arrow the lane nearest to the code in which it crosses no other; lane 0 is the nearest. Jumps to one
 * target from the same side share a lane. Short arrows choose first, and those that find no lane are left out.
 */
export function assignLanes(arrows: Arrow[], lanes: number): LanedArrow[] {
  const low = ({ from, to }: Arrow) => Math.min(from, to);
  const high = ({ from, to }: Arrow) => Math.max(from, to);
  const clash = (a: Arrow, b: Arrow) =>
    low(a) <= high(b) && low(b) <= high(a) && !(a.to === b.to && a.from < a.to === b.from < b.to);
  const placed: LanedArrow[] = [];
  for (const arrow of arrows.toSorted((a, b) => high(a) - low(a) - (high(b) - low(b)) || a.from - b.from)) {
    const taken = new Set(placed.filter((other) => clash(arrow, other)).map((other) => other.lane));
    let lane = 0;
    while (taken.has(lane)) lane++;
    if (lane < lanes) placed.push({ ...arrow, lane });
  }
  return placed;
}
