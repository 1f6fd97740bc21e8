import { expect, test } from "vitest";
import { boxAt, neighbour, place } from "./layout";

const frame = (key: string, depth: number, width: number) => ({ key, depth, width, label: key });
const frames = [
  frame("all", 0, 8),
  frame("a", 1, 2),
  frame("b", 1, 4),
  frame("c", 2, 1),
  frame("d", 2, 2),
  frame("e", 1, 1),
];
const spans = (zoom: string | null) => place(frames, zoom).map(({ frame, x, width }) => `${frame.key} ${x} ${width}`);

test("callees lie side by side within their caller", () => {
  expect(spans(null)).toEqual(["all 0 1", "a 0 0.25", "b 0.25 0.5", "c 0.25 0.125", "d 0.375 0.25", "e 0.75 0.125"]);
  expect(spans("gone")).toEqual(spans(null));
});

test("a zoom keeps the callers and drops the siblings", () => {
  expect(spans("b")).toEqual(["all 0 1", "b 0 1", "c 0 0.25", "d 0.25 0.5"]);
  expect(spans("e")).toEqual(["all 0 1", "e 0 1"]);
});

test("the pointer and the arrows find frames", () => {
  const placed = place(frames, null);
  const b = boxAt(placed, 0.5, 1);
  const arrows = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
  expect(arrows.map((arrow) => b && neighbour(placed, b, arrow)?.frame.key)).toEqual(["all", "d", "a", "e"]);
  expect(boxAt(placed, 0.7, 2)).toBeUndefined();
});
