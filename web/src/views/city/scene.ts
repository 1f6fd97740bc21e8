import type { CityMetric } from "../../api/generated";
import { themeChannels } from "../../ui/colours";
import { count, decimal, duration } from "../../ui/format";
import { percent } from "../cost/measures";
import type { Block } from "./camera";
import { footprintOf, type Layout } from "./layout";

/** A metric's values by building, NaN where unknown. `whole` is what they are shares of, if anything. */
export type Column = { metric: CityMetric; values: Float32Array; most: number; whole: number | null };

export type Columns = Record<"height" | "footprint" | "colour", Column>;

/** `unsized` is for a building whose height or footprint is unknown. A null colour is unknown. */
export type Building = Block & { colour: number[] | null; unsized: boolean };

const TALLEST = 0.33;
/** In a large city the tallest tower is this many streets high, not to be a needle. */
const TALLEST_IN_LOTS = 30;
const MOST_LINEAR = 20;

export function columnOf(metric: CityMetric, values: Float32Array, whole: number | null): Column {
  const most = values.reduce((top, value) => Math.max(top, Math.abs(value) || 0), 0);
  return { metric, values, most: metric.unit === "share" ? 1 : most, whole };
}

/** Amounts go by their square root, since a few are far above the rest; shares and small counts don't. */
export const isLinear = ({ metric, most }: Column) => metric.unit === "share" || most <= MOST_LINEAR;

/** From 0 to 1, or from -1 for a change. */
export function levelOf(column: Column, building: number): number {
  const part = (column.values[building] ?? Number.NaN) / (column.most || 1);
  return isLinear(column) ? part : Math.sign(part) * Math.sqrt(Math.abs(part));
}

/** The theme's variables at even steps of a metric's scale. */
export function rampOf({ change, unit }: CityMetric): string[] {
  if (change) {
    const ramp = ["--city-less", "--city-plain", "--city-more"];
    return unit === "share" ? ramp.reverse() : ramp;
  }
  return unit === "share" ? ["--city-plain", "--vector"] : ["--city-plain", "--city-low", "--city-mid", "--city-high"];
}

/** In the colours of the current theme. In the treemap a building fills its lot. */
export function buildingsOf({ lots }: Layout, { height, footprint, colour }: Columns, flat: boolean): Building[] {
  const ramp = rampOf(colour.metric).map(themeChannels);
  const street = 1 / Math.sqrt(lots.length);
  // Where most buildings are tall, all are lower, so that they don't hide each other.
  const usual = lots.reduce((sum, _, i) => sum + (Math.abs(levelOf(height, i)) || 0), 0) / lots.length;
  const tallest = Math.min(TALLEST, TALLEST_IN_LOTS * street, (0.8 * street) / usual);
  const lowest = Math.min(tallest, street) / 7;
  return lots.map((lot, i) => {
    const [tall, hue] = [flat ? 0 : Math.abs(levelOf(height, i)), levelOf(colour, i)];
    const { x, y, width, height: depth } = flat ? lot : footprintOf(lot);
    return {
      x,
      y,
      width,
      height: depth,
      rise: flat ? 0 : Number.isNaN(tall) ? lowest / 8 : lowest + (tallest - lowest) * tall,
      colour: Number.isNaN(hue) ? null : blend(ramp, colour.metric.change ? (hue + 1) / 2 : hue),
      unsized: Number.isNaN(tall) || Number.isNaN(footprint.values[i]),
    };
  });
}

function blend(ramp: number[][], level: number): number[] {
  const at = Math.min(1, Math.max(0, level)) * (ramp.length - 1);
  const [low = [], high = low] = [ramp[Math.floor(at)], ramp[Math.ceil(at)]];
  return low.map((channel, i) => channel + ((high[i] ?? 0) - channel) * (at % 1));
}

/** The buildings, those with the largest amount first, and the unknown last. */
export function ranked({ values }: Column): number[] {
  const sizes = values.map((value) => (Number.isNaN(value) ? -1 : Math.abs(value)));
  return [...sizes.keys()].sort((a, b) => (sizes[b] ?? 0) - (sizes[a] ?? 0));
}

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** A value with its unit. */
export function amountOf({ unit, noun, change }: CityMetric, value: number | undefined): string {
  if (value === undefined || Number.isNaN(value)) return "unknown";
  const size = Math.abs(value);
  const sign = value < 0 ? "−" : change && value > 0 ? "+" : "";
  if (unit !== "count") return sign + (unit === "share" ? percent(size) : duration(size));
  const number = size >= 1e5 ? compact.format(size) : Number.isInteger(size) ? count(size) : decimal(size);
  return `${sign}${number} ${size === 1 ? noun.replace(/s$/, "") : noun}`.trim();
}
