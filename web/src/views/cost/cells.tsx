import type { CSSProperties } from "react";
import type { Spent } from "../../api/generated";
import { heat } from "../../ui/colours";
import { classes } from "../../ui/format";
import { type Column, type Figure, figureOf, level, type Reading } from "./measures";
import type { Costs } from "./useCosts";
import "./cost.css";

/** Beside code, more columns than this are narrow, with each bar under its figure. */
const WIDE_COLUMNS = 2;

export const isCrowded = (costs: Costs | undefined) => (costs?.columns.length ?? 0) > WIDE_COLUMNS;

/** For the element around code and its columns. The widths are as in cost.css. */
export const roomFor = (costs: Costs | undefined) => ({
  "data-crowded": isCrowded(costs),
  style: {
    "--costs": `calc(${costs?.columns.length ?? 0} * ${isCrowded(costs) ? "54px" : "var(--cost-width)"})`,
  } as CSSProperties,
});

/** The length compares with the peak, and the colour with the whole profile. A ratio has no colour. */
export function barOf({ value, share, faint }: Figure, peak: number) {
  if (faint || peak === 0) return { display: "none" };
  return {
    width: `${100 * Math.min(1, value / peak)}%`,
    background: share === null ? "var(--bar)" : heat(level(share)),
  };
}

type CellProps = { spent: Spent | null | undefined; column: Column; reading: Reading; peak?: number };

/** Without a peak, the whole profile fills the bar. */
export function CostCell({ spent, column, reading, peak }: CellProps) {
  const figure = figureOf(spent, column, reading);
  if (figure === null) return <span className="cost-cell" />;
  const whole = column.ratio === null ? (reading.events[column.event]?.total ?? 0) : 0;
  return (
    <span className={classes("cost-cell", figure.faint && "faint")} title={figure.detail} data-measure={column.title}>
      <span>{figure.text}</span>
      <span className="cost-bar">
        <span style={barOf(figure, peak ?? whole)} />
      </span>
    </span>
  );
}

type CellsProps = { spent: Spent | null | undefined; costs: Costs; peaks?: number[] };

/** A cell for each chosen measure. */
export function CostCells({ spent, costs, peaks }: CellsProps) {
  return (
    <span className="cost-cells">
      {costs.columns.map((column, i) => (
        <CostCell key={i} spent={spent} column={column} reading={costs} peak={peaks?.[i]} />
      ))}
    </span>
  );
}

/** Every chosen measure in words, as self and as total. */
export function CostDetails({ spent, costs }: { spent: Spent; costs: Costs }) {
  const lines = costs.columns.flatMap((column) =>
    [true, false].flatMap((inclusive) => figureOf(spent, column, { ...costs, inclusive })?.detail ?? []),
  );
  return lines.map((line) => <div key={line}>{line}</div>);
}

export function HeatLegend() {
  return (
    <span className="heat-legend" title="The colour gives the share of all that is counted">
      0.1% <span /> 100%
    </span>
  );
}
