import { expect, test } from "vitest";
import { assignLanes } from "./lanes";

test("a jump inside another lies nearer to the code", () => {
  const outer = { from: 30, to: 10 };
  const inner = { from: 20, to: 15 };
  expect(assignLanes([outer, inner], 8)).toEqual([
    { ...inner, lane: 0 },
    { ...outer, lane: 1 },
  ]);
});

test("arrows that overlap share a lane only if they have one target", () => {
  let seed = 1;
  const row = () => {
    seed = (seed * 48271) % 2147483647;
    return seed % 60;
  };
  for (let round = 0; round < 20; round++) {
    const arrows = Array.from({ length: 12 }, () => ({ from: row(), to: row() }));
    const laned = assignLanes(arrows, arrows.length);
    expect(laned).toHaveLength(arrows.length);
    const targets = new Map<string, number>();
    for (const { from, to, lane } of laned) {
      for (let at = Math.min(from, to); at <= Math.max(from, to); at++) {
        expect(targets.get(`${lane} ${at}`) ?? to).toBe(to);
        targets.set(`${lane} ${at}`, to);
      }
    }
  }
});
