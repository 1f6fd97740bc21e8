import { expect, test } from "vitest";
import { showing, within, zoomed } from "./span";
import { ticksOf } from "./ticks";

test("zooming keeps the time under the pointer in place, and stops at ten nanoseconds", () => {
  expect(zoomed({ start: 0, end: 1000 }, 2, 200)).toEqual({ start: 100, end: 600 });
  expect(zoomed({ start: 0, end: 20 }, 100, 0)).toEqual({ start: 0, end: 10 });
});

test("what is in sight never leaves the run", () => {
  const whole = { start: 0, end: 1000 };
  expect(within(whole, { start: 900, end: 1200 })).toEqual({ start: 700, end: 1000 });
  expect(within(whole, { start: -5000, end: 1200 })).toEqual(whole);
});

test("showing a target pans only when it is out of sight", () => {
  const span = { start: 100, end: 200 };
  expect(showing(span, { start: 190, end: 900 })).toBe(span);
  expect(showing(span, { start: 500, end: 510 })).toEqual({ start: 455, end: 555 });
});

test("ticks are round, and count from a base deep in a run", () => {
  const labels = (start: number, end: number) => {
    const { base, marks } = ticksOf({ start, end }, 400);
    return [base, ...marks.map(({ label }) => label)];
  };
  expect(labels(0, 2e9)).toEqual([null, "0.0 s", "0.5 s", "1.0 s", "1.5 s", "2.0 s"]);
  expect(labels(3_600_000_000_100, 3_600_000_000_250)).toEqual([
    "3600.000000 s",
    "+100 ns",
    "+150 ns",
    "+200 ns",
    "+250 ns",
  ]);
});
