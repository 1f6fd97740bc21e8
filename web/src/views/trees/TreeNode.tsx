import type { TreeRow } from "../../api/generated";
import { count, plural } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { NameLabel, PlaceLabel, Verdict } from "../../ui/labels";

const INDENT = 11;
/** Inlining goes tens of levels deep; past this level the steps shrink so that names stay in sight. */
const FULL_INDENTS = 8;

export function TreeNode({ row, onToggle }: { row: TreeRow; onToggle(): void }) {
  const indent = Math.min(row.level, FULL_INDENTS) * INDENT + Math.max(0, row.level - FULL_INDENTS) * 4;
  return (
    <>
      <span className="tree-indent" style={{ width: indent }} />
      {row.expandable ? (
        <button
          type="button"
          className="twisty"
          tabIndex={-1}
          aria-label={row.expanded ? "Close" : "Open"}
          onClick={onToggle}
        >
          <Icon name={row.expanded ? "down" : "right"} />
        </button>
      ) : (
        <span className="twisty" />
      )}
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
