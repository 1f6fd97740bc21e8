/** Maps values to pixels by their logarithm. */
export type Scale = { low: number; high: number; at(value: number): number; ticks: number[] };

/** It spans whole powers of two around the values, with ticks at least `gap` pixels apart. */
export function logScale(values: number[], from: number, to: number, gap: number): Scale {
  const first = Math.floor(Math.log2(Math.min(...values)) - 0.3);
  const last = Math.ceil(Math.log2(Math.max(...values)) + 0.3);
  const perPower = (to - from) / (last - first);
  const step = Math.ceil(gap / Math.max(1, Math.abs(perPower)));
  const powers = Array.from({ length: last - first + 1 }, (_, i) => first + i).filter((power) => power % step === 0);
  return {
    low: 2 ** first,
    high: 2 ** last,
    at: (value) => from + (Math.log2(value) - first) * perPower,
    ticks: powers.map((power) => 2 ** power),
  };
}

export const tickText = (value: number) => (value < 1 ? `1/${1 / value}` : String(value));
