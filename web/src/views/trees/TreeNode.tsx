import type { TreeRow } from "../../api/generated";
import { count, plural } from "../../ui/format";
import { NameLabel, PlaceLabel, Verdict } from "../../ui/labels";
import { CostCell } from "../cost/cells";
import type { Costs } from "../cost/useCosts";
import { Twisty } from "./branches";

export function TreeNode({ row, costs, onToggle }: { row: TreeRow; costs: Costs | null; onToggle(): void }) {
  return (
    <>
      <Twisty row={row} onToggle={onToggle} />
      <span className={`grow mono tree-${row.kind}`}>
        {row.kind === "loop" ? <LoopTitle row={row} /> : <NameLabel name={row.name} focus={row.focus} />}
      </span>
      {row.irreducible && (
        <span className="badge loop" title="This loop can be entered at more than one block">
          irreducible
        </span>
      )}
      {row.kind === "loop" && (row.vectorized || !row.expandable) && (
        <Verdict vectorized={row.vectorized} vectorBits={row.vectorBits} />
      )}
      {row.kind !== "loop" && row.loops > 0 && <span className="badge loop">{plural(row.loops, "loop")}</span>}
      {row.kind !== "function" && <PlaceLabel place={row.place} />}
      <span className="number tree-count" title={plural(row.instructions, "instruction")}>
        {count(row.instructions)}
      </span>
      {costs && <CostCell spent={row.spent} column={costs.lead} reading={costs} />}
    </>
  );
}

function LoopTitle({ row }: { row: TreeRow }) {
  return (
    <>
      <span className="loop-label">{row.label}</span>
      <span className="clip" title={`${row.text?.trim() ?? "A loop"}\nin ${row.name.text}`}>
        {row.text?.trim() ?? <span className="muted">in {row.name.brief}</span>}
      </span>
    </>
  );
}
