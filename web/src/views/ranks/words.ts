import type { CorrelationRow } from "../../api/generated";
import { bytes, count, decimal, duration } from "../../ui/format";

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

export function amount(value: number, unit: string): string {
  if (unit === "µs") return duration(1000 * value);
  if (unit === "B" && value >= 0) return bytes(value);
  const size = Math.abs(value);
  const giant = size >= 1e15 ? value.toExponential(2) : compact.format(value).replace("B", "G");
  const number = size >= 1e6 ? giant : size >= 1000 ? count(Math.round(value)) : decimal(value, 4);
  return unit === "" ? number : `${number} ${unit}`;
}

export const excess = (imbalance: number | null) => (imbalance ? `+${(100 * imbalance).toFixed(1)}%` : "");

export const signed = (r: number | null) => (r === null ? "" : `${r < 0 ? "−" : "+"}${Math.abs(r).toFixed(2)}`);

export const roleTitles: Record<NonNullable<CorrelationRow["role"]>, string> = {
  cause: "likely cause",
  "possible-cause": "possible cause",
  contributor: "contributes",
  follower: "follows",
};
