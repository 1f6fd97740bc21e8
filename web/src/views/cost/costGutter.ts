import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { GutterMarker, gutter } from "@codemirror/view";
import type { Spent } from "../../api/generated";
import { classes } from "../../ui/format";
import { barOf } from "./cells";
import { figureOf } from "./measures";
import type { Costs } from "./useCosts";

export type LineCosts = { costs: Costs; byLine: Map<number, Spent>; peaks: number[] };

export const showCosts = StateEffect.define<LineCosts | null>();

const shown = StateField.define<LineCosts | null>({
  create: () => null,
  update(value, { effects }) {
    const effect = effects.findLast((it) => it.is(showCosts));
    return effect ? (effect.value as LineCosts | null) : value;
  },
});

const spanIn = (parent: Element, look: Partial<HTMLSpanElement> = {}) =>
  parent.appendChild(Object.assign(document.createElement("span"), look));

/** The same elements as CostCells. */
class Cells extends GutterMarker {
  constructor(
    private readonly all: LineCosts,
    private readonly line: number,
  ) {
    super();
  }

  eq(other: Cells) {
    return this.all === other.all && this.line === other.line;
  }

  toDOM() {
    const { costs, byLine, peaks } = this.all;
    const cells = Object.assign(document.createElement("span"), { className: "cost-cells" });
    cells.dataset.costsOf = String(this.line);
    for (const [i, column] of costs.columns.entries()) {
      const figure = figureOf(byLine.get(this.line), column, costs);
      const cell = spanIn(cells, { className: classes("cost-cell", figure?.faint && "faint") });
      if (figure === null) continue;
      cell.title = figure.detail;
      cell.dataset.measure = column.title;
      spanIn(cell, { textContent: figure.text });
      Object.assign(spanIn(spanIn(cell, { className: "cost-bar" })).style, barOf(figure, peaks[i] ?? 0));
    }
    return cells;
  }
}

/** It has no width unless SourceCosts gives it one. */
export const costGutter: Extension = [
  shown,
  gutter({
    class: "source-costs",
    lineMarker({ state }, { from }) {
      const all = state.field(shown);
      const line = state.doc.lineAt(from).number;
      return all?.byLine.has(line) ? new Cells(all, line) : null;
    },
    lineMarkerChange: ({ state, startState }) => state.field(shown) !== startState.field(shown),
  }),
];
