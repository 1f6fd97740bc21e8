import { expect, test } from "vitest";
import { mapPieces, type Point } from "./triangles";

const ring = (...numbers: number[]) => numbers.flatMap((x, i): Point[] => (i % 2 ? [] : [[x, numbers[i + 1] ?? 0]]));

/** How many pieces cover a point of the map. */
const covers = (cell: Point[], x: number, y: number) =>
  mapPieces(cell).filter((piece) => {
    const turns = piece.map(([ax, ay], i) => {
      const [bx, by] = piece[(i + 1) % piece.length] ?? [0, 0];
      return Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
    });
    return turns.every((turn) => turn > 0) || turns.every((turn) => turn < 0);
  }).length;

test("a cell on the date line is at both ends of the map, and not between them", () => {
  const cell = ring(170, 0, -170, 0, -170, 10, 170, 10);
  expect([175, -175, 0].map((x) => covers(cell, x, 5))).toEqual([1, 1, 0]);
});

test.each([1, -1])("a cell around the pole on side %i covers every longitude once", (side) => {
  const cell = ring(10, 80 * side, 130, 80 * side, -110, 80 * side);
  for (let x = -179; x < 180; x += 2) expect([covers(cell, x, 85 * side), covers(cell, x, 75 * side)]).toEqual([1, 0]);
});

test("a corner on the pole has no longitude", () => {
  const cell = ring(0, 80, 45, 80, 90, 80, -123, 90);
  expect([10, 80, -60].map((x) => covers(cell, x, 89))).toEqual([1, 1, 0]);
});
