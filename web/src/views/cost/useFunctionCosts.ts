import { useMemo } from "react";
import type { CostRow, Spent } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useModule } from "../../state/selection";
import { type Costs, useCosts } from "./useCosts";

type ById = Map<number, Spent>;
export type FunctionCosts = { costs: Costs; blocks: ById; loops: ById; instances: ById; byLine: boolean };

const byId = (rows: CostRow[]): ById => new Map(rows.map(({ id, spent }) => [id, spent]));

/** The costs of a function's blocks and loops, asked once for each function and scope. */
export function useFunctionCosts(index: number | undefined): FunctionCosts | null {
  const costs = useCosts();
  const module = useModule();
  const request = costs && index !== undefined ? { scope: costs.scope, module, function: index } : null;
  const { answer, asked } = useQuery("function-costs", request);
  const known = asked?.function === index ? answer : undefined;
  return useMemo(() => {
    if (!costs || !known) return null;
    const { blocks, loops, instances, byLine } = known;
    return { costs, blocks: byId(blocks), loops: byId(loops), instances: byId(instances), byLine };
  }, [costs, known]);
}
