import type { CSSProperties } from "react";
import type { Spent } from "../../api/generated";
import { heat, heatBadge } from "../../ui/colours";
import { figureOf, level } from "./measures";
import type { Costs } from "./useCosts";

export type HeatProps = { spent: Spent | null | undefined; costs: Costs | undefined };

/** The figure by which views sort, on its colour. */
export function Heat({ spent, costs }: HeatProps) {
  const figure = costs && figureOf(spent, costs.lead, costs);
  if (!figure) return null;
  const hot = level(figure.share ?? 0);
  return (
    <span {...heatBadge(hot)} title={figure.detail}>
      {figure.text}
    </span>
  );
}

/** Tints the node of a graph that it is put in. */
export function Tint({ spent, costs }: HeatProps) {
  const share = costs && figureOf(spent, costs.lead, costs)?.share;
  if (!share) return null;
  const style = { "--heat": heat(level(share)), "--wash": `${Math.round(6 + 22 * level(share))}%` };
  return <span className="heat-tint" style={style as CSSProperties} />;
}
