import { expect, test } from "vitest";
import { type Nested, nest } from "./nesting";

const written = (nodes: Nested<{ depth: number }>[]): string =>
  nodes.map(({ inside }) => `(${written(inside)})`).join("");

test("depths in preorder give back the nest", () => {
  expect(written(nest([1, 2, 3, 3, 2, 1].map((depth) => ({ depth }))))).toBe("((()())())()");
});
