import type { Box } from "../../ui/graph/camera";

/** Something that needs room. Its name decides where a list is cut, so that cuts stay when its neighbours change. */
export type Claim = { name: string; weight: number };

/** A cut leaves at least this share on each side, if it can. */
const LEAST_SHARE = 0.32;
/** A part that would be a thinner strip than this is made wider and shorter. */
const THINNEST = 0.07;

const rounded = (value: number) => 2 ** Math.round(Math.log2(value));

function hashOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < name.length; i++) hash = Math.imul(hash ^ name.charCodeAt(i), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 0;
}

function runningSums(values: number[]): (first: number, end: number) => number {
  const sums = new Float64Array(values.length + 1);
  for (const [i, value] of values.entries()) sums[i + 1] = (sums[i] ?? 0) + value;
  return (first, end) => (sums[end] ?? 0) - (sums[first] ?? 0);
}

/**
 * Cuts a box in two, again and again, and keeps the claims in their order. Areas follow the weights. Where and which
 * way to cut follows only names and weights rounded to powers of two, so that a small change mostly just shifts the cuts.
 */
export function divide(whole: Box, claims: Claim[]): Box[] {
  const exact = runningSums(claims.map(({ weight }) => weight));
  const rough = runningSums(claims.map(({ weight }) => rounded(weight)));
  const hashes = claims.map(({ name }) => hashOf(name));
  const parts = new Array<Box>(claims.length);
  // A shape is about a box's width over its height, but changes only in steps.
  const outer = { box: whole, shape: rounded(whole.width / whole.height) };
  const work = claims.length > 0 ? [{ first: 0, end: claims.length, ...outer }] : [];
  for (let next = work.pop(); next !== undefined; next = work.pop()) {
    const { first, end, box, shape } = next;
    if (end - first === 1) {
      parts[first] = box;
      continue;
    }
    let cut = first + 1;
    let best = -1;
    for (let at = first + 1; at < end; at++) {
      const evenness = Math.min(rough(first, at), rough(at, end)) / rough(first, end);
      const merit = evenness >= LEAST_SHARE ? 1 + (hashes[at] ?? 0) : evenness;
      if (merit > best) [cut, best] = [at, merit];
    }
    const sideways = shape >= 1;
    const boxes = halves(box, sideways, exact(first, cut) / exact(first, end));
    const plans = halves({ x: 0, y: 0, width: shape, height: 1 }, sideways, rough(first, cut) / rough(first, end));
    work.push(
      { first, end: cut, box: boxes[0], shape: plans[0].width / plans[0].height },
      { first: cut, end, box: boxes[1], shape: plans[1].width / plans[1].height },
    );
  }
  return parts;
}

const mirrored = ({ x, y, width, height }: Box): Box => ({ x: y, y: x, width: height, height: width });

function halves(box: Box, sideways: boolean, share: number): [Box, Box] {
  if (!sideways) return halves(mirrored(box), true, share).map(mirrored) as [Box, Box];
  const strip = (part: number) => Math.max(part, Math.min(THINNEST, Math.sqrt(part)));
  const cut = share < 0.5 ? strip(share) : 1 - strip(1 - share);
  const half = (start: number, across: number, part: number): Box => ({
    x: box.x + start * box.width,
    y: box.y,
    width: across * box.width,
    height: Math.min(1, part / across) * box.height,
  });
  return [half(0, cut, share), half(cut, 1 - cut, 1 - share)];
}
