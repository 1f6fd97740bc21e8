import { expect, test } from "vitest";
import { lanesOf, ranksOf } from "./lanes";

test("ranks, ranges, threads and hosts all name ranks", () => {
  const hosts = [null, null, "a", "b", null, null, null, null, null, "a"];
  expect([...ranksOf(["0", "4-5", "7/815", "@a", "p1", "10-999999999"], 10, hosts)].sort()).toEqual([0, 2, 4, 5, 7, 9]);
});

test("a long run of ranks becomes one range", () => {
  const run = Array.from({ length: 50_000 }, (_, i) => i + 10);
  expect(lanesOf([...run, 3, 2])).toEqual(["2", "3", "10-50009"]);
});
