import { type CSSProperties, memo, type ReactNode, useMemo } from "react";
import type { CodeCostRow } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useModule } from "../../state/selection";
import { ROW_HEIGHT } from "../../ui/listModel";
import type { PlacedRow } from "../../ui/Sheet";
import { ColumnTitles } from "./ColumnTitles";
import { CostCells, HeatLegend, isCrowded, roomFor } from "./cells";
import { HotMarks } from "./HotMarks";
import { peaksOf } from "./measures";
import { useCosts } from "./useCosts";

/** Costs are asked for in stretches that start at multiples of this, and hold any page that starts before the next. */
const STRETCH = 1000;
const LONGEST_PAGE = 500;
const BY_LINE = "Recorded by line. For instructions, record with --dump-instr=yes.";

type CodeCosts = {
  head: ReactNode;
  /** Makes room for the cells. */
  style: CSSProperties;
  marks: ReactNode;
  cells(placed: PlacedRow<unknown>[]): ReactNode;
};

const Cells = memo(CostCells);

/** The costs beside a list of all of a module's instructions. `goTo` must keep its identity. */
export function useCodeCosts(offset: number, total: number, goTo: (row: number) => void): CodeCosts | null {
  const costs = useCosts();
  const module = useModule();
  const stretch = { offset: offset - (offset % STRETCH), limit: STRETCH + LONGEST_PAGE };
  const { answer } = useQuery("code-costs", costs && { scope: costs.scope, module, ...stretch });
  const heat = useQuery("code-heat", costs && { weighing: costs.weighing, module }).answer;

  const byRow = useMemo(() => {
    const byFunction = new Map<number, CodeCostRow[]>();
    for (const row of answer?.rows ?? [])
      byFunction.get(row.function)?.push(row) ?? byFunction.set(row.function, [row]);
    const entries = [...byFunction.values()].flatMap((rows) => {
      const peaks = costs
        ? peaksOf(
            rows.map(({ spent }) => spent),
            costs.columns,
            costs,
          )
        : [];
      return rows.map(({ row, spent }) => [row, { spent, peaks }] as const);
    });
    return new Map(entries);
  }, [answer, costs]);
  const marks = useMemo(
    () =>
      heat && (
        <HotMarks
          marks={heat.spots.map(({ row, ...spot }) => ({ ...spot, at: row / (total || 1), go: () => goTo(row) }))}
        />
      ),
    [heat, total, goTo],
  );
  const head = useMemo(
    () =>
      costs && (
        <div className="cost-head" {...roomFor(costs)}>
          <ColumnTitles costs={costs} instructions />
          <span className="grow muted">
            {heat?.byLine && (
              <span className="clip" title={BY_LINE}>
                {BY_LINE}
              </span>
            )}
          </span>
          <HeatLegend />
        </div>
      ),
    [costs, heat],
  );

  if (costs === null) return null;
  return {
    head,
    marks,
    style: roomFor(costs).style,
    cells: (placed) =>
      placed.map(({ index, y, height }) => {
        const row = byRow.get(index);
        return (
          row && (
            <div
              key={index}
              className="code-costs"
              data-crowded={isCrowded(costs)}
              data-index={index}
              style={{ top: y + height - ROW_HEIGHT }}
            >
              <Cells costs={costs} {...row} />
            </div>
          )
        );
      }),
  };
}
