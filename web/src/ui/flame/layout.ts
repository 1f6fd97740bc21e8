/** A frame of a flame graph. Frames stand in preorder, and the first, at depth 0, is the whole. */
export type Flame = {
  /** Names the same frame in every answer. */
  key: string;
  depth: number;
  /** In any unit, with the frames inside it. */
  width: number;
  label: string;
};

/** `x` and `width` are shares of the graph's width. */
export type Placed<F> = { frame: F; parent: Placed<F> | null; x: number; width: number };

/** The frame named by `zoom` fills the width, below those around it. An unknown key shows the whole. */
export function place<F extends Flame>(frames: F[], zoom: string | null): Placed<F>[] {
  const at = Math.max(
    0,
    frames.findIndex(({ key }) => key === zoom),
  );
  const top = frames[at];
  if (top === undefined) return [];
  const path: F[] = [];
  for (const frame of frames.slice(0, at + 1)) path[frame.depth] = frame;
  const placed: Placed<F>[] = [];
  for (const frame of path.slice(0, top.depth + 1))
    placed.push({ frame, parent: placed.at(-1) ?? null, x: 0, width: 1 });

  const open = placed.map((box) => ({ box, filled: 0 }));
  for (const frame of frames.slice(at + 1)) {
    const parent = open[frame.depth - 1];
    if (frame.depth <= top.depth || parent === undefined) break;
    const box = { frame, parent: parent.box, x: parent.filled, width: top.width > 0 ? frame.width / top.width : 0 };
    parent.filled += box.width;
    open[frame.depth] = { box, filled: box.x };
    placed.push(box);
  }
  return placed;
}

export const boxAt = <F extends Flame>(placed: Placed<F>[], x: number, depth: number) =>
  placed.find((box) => box.frame.depth === depth && x >= box.x && x < box.x + box.width);

/** Up is the caller, down the widest callee, and left and right the next frames at the same depth. */
export function neighbour<F extends Flame>(placed: Placed<F>[], from: Placed<F>, arrow: string) {
  const level = placed.filter(({ frame }) => frame.depth === from.frame.depth);
  if (arrow === "ArrowUp") return from.parent ?? undefined;
  if (arrow === "ArrowLeft") return level[level.indexOf(from) - 1];
  if (arrow === "ArrowRight") return level[level.indexOf(from) + 1];
  return placed.filter(({ parent }) => parent === from).sort((a, b) => b.width - a.width)[0];
}
