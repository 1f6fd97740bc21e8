export type Point = [x: number, y: number];

/** Triangles of corners, each of which is x, y and the number of its cell. */
export type Triangles = { corners: Float32Array; indexes: Uint32Array; low: Point; high: Point };

const POLE = 90 - 1e-4;

/** The longitude that names the same meridian and is nearest to another. */
const near = (longitude: number, other: number) => longitude - 360 * Math.round((longitude - other) / 360);

/**
 * A cell of a sphere as convex pieces of a map, none of which is torn at the date line. A pole is a whole edge of the
 * map, so a cell around it is a strip from each side to that edge, and a corner on it becomes two.
 */
export function mapPieces(cell: Point[]): Point[][] {
  const pole = cell.findIndex(([, y]) => Math.abs(y) >= POLE);
  const ring = pole < 0 ? [...cell, ...cell.slice(0, 1)] : [...cell.slice(pole + 1), ...cell.slice(0, pole)];
  let last = ring[0]?.[0] ?? 0;
  const path = ring.map(([x, y]): Point => {
    last = near(x, last);
    return [last, y];
  });
  const edge = 90 * Math.sign((cell[pole] ?? cell[0])?.[1] ?? 1);
  const closed = pole < 0 && Math.abs(last - (path[0]?.[0] ?? 0)) < 180;
  const pieces = closed
    ? [path.slice(0, -1)]
    : path.slice(1).map((to, i): Point[] => {
        const from = path[i] ?? to;
        return [from, to, [to[0], edge], [from[0], edge]];
      });
  return pieces.flatMap((piece) => {
    const past = piece.find(([x]) => Math.abs(x) > 180);
    return past ? [piece, piece.map(([x, y]): Point => [x - 360 * Math.sign(past[0]), y])] : [piece];
  });
}

export function triangulate(sides: Float32Array, points: Float32Array, sphere: boolean): Triangles {
  const corners: number[] = [];
  const indexes: number[] = [];
  const low: Point = [180, 90];
  const high: Point = [-180, -90];
  let at = 0;
  sides.forEach((count, cell) => {
    const ring: Point[] = [];
    for (const end = at + 2 * count; at < end; at += 2) ring.push([points[at] ?? 0, points[at + 1] ?? 0]);
    for (const piece of sphere ? mapPieces(ring) : [ring]) {
      const first = corners.length / 3;
      for (const [x, y] of piece) {
        corners.push(x, y, cell);
        low[0] = Math.max(-180, Math.min(low[0], x));
        high[0] = Math.min(180, Math.max(high[0], x));
        low[1] = Math.min(low[1], y);
        high[1] = Math.max(high[1], y);
      }
      for (let i = 2; i < piece.length; i++) indexes.push(first, first + i - 1, first + i);
    }
  });
  return { corners: new Float32Array(corners), indexes: new Uint32Array(indexes), low, high };
}
