import { lengthOf, type Span } from "./span";

const LEAST_GAP_PIXELS = 80;
// biome-ignore format: a table
const UNITS: [nanos: number, name: string][] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"], [1, "ns"]];

/** Deep in a run, labels count from `base`, so that they stay short. */
export type Ticks = { base: string | null; marks: { time: number; label: string }[] };

/** A time with the digits that tell it from one `precision` away, in the unit that suits `size`. */
export function instant(nanos: number, precision = 1, size = Math.abs(nanos)): string {
  const [unit, name] = UNITS.find(([length]) => size >= length) ?? [1, "ns"];
  const digits = Math.max(0, Math.ceil(Math.log10(unit / Math.max(1, precision)) - 1e-9));
  return `${(nanos / unit).toFixed(digits)} ${name}`;
}

export function ticksOf(span: Span, width: number): Ticks {
  const least = Math.max(1, (lengthOf(span) * LEAST_GAP_PIXELS) / Math.max(1, width));
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
  const coarse = 10 ** Math.ceil(Math.log10(lengthOf(span)) + 0.5);
  const base = span.start > 10 * coarse ? Math.floor(span.start / coarse) * coarse : 0;
  const marks = [];
  for (let time = Math.ceil(span.start / step) * step; time <= span.end; time += step) {
    marks.push({ time, label: (base > 0 ? "+" : "") + instant(time - base, step, span.end - base) });
  }
  return { base: base > 0 ? instant(base, coarse) : null, marks };
}
