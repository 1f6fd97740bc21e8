import type { EventRow, ProfileAnswer, Ratio, Spent } from "../../api/generated";
import type { Measure } from "../../state/counting";
import { count, decimal, duration, plural } from "../../ui/format";

/** A measure whose events the profile has. Of a ratio, `event` is the first of the dividend. */
export type Column = { title: string; measure: Measure; event: number; ratio: Ratio | null };

/** How costs are read and written. */
export type Reading = { events: EventRow[]; inclusive: boolean; absolute: boolean };

/** A ratio of fewer samples than this is mostly chance. */
const ENOUGH_SAMPLES = 20;
/** Where the divisor is less than this share of the profile, a ratio says little, however exact. */
const LEAST_SHARE = 0.001;
const FEW_EVENTS = 3;

/** Without perf's modifiers and terms, unless they alone tell it from another event. */
function shortName(events: EventRow[], index: number): string {
  const short = (name: string) =>
    name.replace(/^\w+\/([\w.-]+)(,.*)?\/\w*$/, "$1").replace(/(:[a-zA-Z]{1,4}|\/.*\/\w*)$/, "");
  const name = events[index]?.name ?? "";
  return events.filter((other) => short(other.name) === short(name)).length === 1 ? short(name) : name;
}

export const sameMeasure = (a: Measure, b: Measure) =>
  JSON.stringify([a.over, a.under]) === JSON.stringify([b.over, b.under]);

export function measureOf({ over, under }: Omit<Ratio, "name">, events: EventRow[]): Measure {
  const names = (indexes: number[]) => indexes.map((index) => events[index]?.name ?? "");
  return { over: names(over), under: names(under) };
}

/** Null if the profile lacks one of its events. */
export function columnOf(measure: Measure, { events, ratios }: ProfileAnswer): Column | null {
  const indexes = (names: string[]) => names.map((name) => events.findIndex((event) => event.name === name));
  const [over, under] = [indexes(measure.over), indexes(measure.under)];
  const [event] = over;
  if (event === undefined || [...over, ...under].includes(-1)) return null;
  if (under.length === 0) return { title: shortName(events, event), measure, event, ratio: null };
  const usual = ratios.find((ratio) => sameMeasure(measureOf(ratio, events), measure));
  const sum = (part: number[]) => part.map((index) => shortName(events, index)).join("+");
  const name = usual?.name ?? `${sum(over)}/${sum(under)}`;
  return { title: name, measure, event, ratio: { name, over, under } };
}

/** The first column is an event, by which views sort and colour. The choice may have been made for another profile. */
export function columnsOf(chosen: Measure[], profile: ProfileAnswer): Column[] {
  const { events, mainEvent } = profile;
  const known = (measures: Measure[]) => measures.flatMap((measure) => columnOf(measure, profile) ?? []);
  const columns = known(chosen);
  const plain = columns.filter(({ ratio }) => ratio === null);
  const others = events.length <= FEW_EVENTS ? [...events.keys()].filter((index) => index !== mainEvent) : [];
  const atFirst = [mainEvent, ...others].map((index) => measureOf({ over: [index], under: [] }, events));
  return [...(plain.length > 0 ? plain : known(atFirst)), ...columns.filter(({ ratio }) => ratio !== null)];
}

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export const amount = (event: EventRow, weight: number) =>
  event.unit === "nanoseconds" ? duration(weight) : compact.format(weight);

export function percent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${(100 * share).toFixed(share >= 0.9995 || share === 0 ? 0 : 1)}%`;
}

/** Where a share of the profile lies on the ramp, which runs from 0.1% to 100% in equal factors. */
export const level = (share: number) => (share > 0 ? Math.max(0, 1 + Math.log10(share) / 3) : 0);

export const weightOf = (spent: Spent | null | undefined, event: number, inclusive: boolean) =>
  (inclusive ? spent?.total : spent?.self)?.[event] ?? 0;

export const shareOf = (spent: Spent | null | undefined, event: number, { events, inclusive }: Reading) =>
  weightOf(spent, event, inclusive) / (events[event]?.total || 1);

/** `share` is null for a ratio. A faint figure is a ratio that is zero or rests on little, and gets no bar. */
export type Figure = { value: number; text: string; detail: string; share: number | null; faint: boolean };

/** Null where there is nothing to show. */
export function figureOf(spent: Spent | null | undefined, column: Column, reading: Reading): Figure | null {
  const event = reading.events[column.event];
  if (!spent || !event) return null;
  const { inclusive, absolute } = reading;
  const heading = `${column.title}, ${inclusive ? "total" : "self"}`;
  if (column.ratio) return ratioOf(spent, column.ratio, reading, heading);
  const value = weightOf(spent, column.event, inclusive);
  if (value === 0) return null;
  const share = shareOf(spent, column.event, reading);
  const exact = event.unit === "count" ? count(value) : duration(value);
  const basis = event.basis === "simulated" ? "simulated" : plural(samplesOf(spent, column.event, inclusive), "sample");
  const text = absolute ? amount(event, value) : percent(share);
  return { value, text, detail: `${heading}: ${percent(share)}, ${exact} (${basis})`, share, faint: false };
}

const samplesOf = (spent: Spent, event: number, inclusive: boolean) =>
  (inclusive ? spent.totalSamples : spent.selfSamples)[event] ?? 0;

function ratioOf(spent: Spent, { over, under }: Ratio, { events, inclusive }: Reading, heading: string): Figure | null {
  const sum = (part: number[], of: typeof samplesOf) =>
    part.reduce((all, event) => all + of(spent, event, inclusive), 0);
  const [above, below] = [over, under].map(([first = 0]) => events[first]);
  if (!above || !below || sum(under, weightOf) === 0) return null;
  const perSecond = below.unit === "nanoseconds" && above.unit === "count";
  const value = (sum(over, weightOf) / sum(under, weightOf)) * (perSecond ? 1e9 : 1);
  const unit = perSecond ? " a second" : above.unit === below.unit ? "" : " ns each";
  const rough = below.basis !== "simulated" && sum(under, samplesOf) < ENOUGH_SAMPLES;
  const faint = rough || value === 0 || sum(under, weightOf) < LEAST_SHARE * below.total;
  const doubt = rough ? `, rough: from ${plural(sum(under, samplesOf), "sample")}` : "";
  const number = value >= 1000 ? compact.format(value) : value > 0 && value < 0.001 ? "<0.001" : decimal(value, 2);
  const text = `${rough ? "~" : ""}${number}${perSecond ? "/s" : ""}`;
  return { value, text, detail: `${heading}: ${decimal(value)}${unit}${doubt}`, share: null, faint };
}

/** For each column, the largest figure that isn't faint. It fills the bar. */
export const peaksOf = (all: Spent[], columns: Column[], reading: Reading) =>
  columns.map((column) =>
    all.reduce((most, spent) => {
      if (column.ratio === null) return Math.max(most, weightOf(spent, column.event, reading.inclusive));
      const figure = figureOf(spent, column, reading);
      return figure === null || figure.faint ? most : Math.max(most, figure.value);
    }, 0),
  );
