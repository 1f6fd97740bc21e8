/** The sum of some events of a profile, by name, over the sum of others. A plain event has none under it. */
export type Measure = { over: string[]; under: string[] };

/** Which costs the views show: with callees or without, and as amounts or as shares. */
export type Counting = { measures: Measure[]; inclusive: boolean; absolute: boolean };

const isMeasure = (value: Partial<Measure> | null) => Array.isArray(value?.over) && Array.isArray(value.under);

export function parseCounting(text: string | null): Counting {
  try {
    const { measures, inclusive, absolute } = JSON.parse(text ?? "");
    return { measures: measures.filter(isMeasure), inclusive: inclusive === true, absolute: absolute === true };
  } catch {
    return { measures: [], inclusive: false, absolute: false };
  }
}
