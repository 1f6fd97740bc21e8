import type { HTMLAttributes, KeyboardEvent } from "react";
import { Icon } from "../../ui/Icon";
import { type ListModel, reveal } from "../../ui/listModel";
import "./trees.css";

const INDENT = 11;
/** Inlining goes tens of levels deep; past this level the steps shrink so that names stay in sight. */
const FULL_INDENTS = 8;

/** A visible row of a tree. */
type Branch = { level: number; expandable: boolean; expanded: boolean };

export function Twisty({ row, onToggle }: { row: Branch; onToggle(): void }) {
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
    </>
  );
}

export const treeAttributes = <Row extends Branch>(
  row: Row,
  toggle: (row: Row) => void,
): HTMLAttributes<HTMLDivElement> => ({
  "aria-level": row.level + 1,
  "aria-expanded": row.expandable ? row.expanded : undefined,
  onDoubleClick: ({ target }) => row.expandable && !(target as Element).closest("button") && toggle(row),
});

/** Right opens the row under the cursor or goes into it; left closes it or goes to its parent. */
export function onTreeKey<Row extends Branch>(
  event: KeyboardEvent,
  row: Row | undefined,
  list: ListModel<Row>,
  toggle: (row: Row) => void,
) {
  if (row && event.key === "ArrowRight") {
    if (row.expanded) reveal(list, list.cursor + 1);
    else if (row.expandable) toggle(row);
  } else if (row && event.key === "ArrowLeft") {
    const parent = list.rows.slice(0, list.cursor - list.offset).findLastIndex(({ level }) => level < row.level);
    if (row.expanded) toggle(row);
    else if (row.level > 0) reveal(list, list.offset + Math.max(0, parent));
  } else return;
  event.preventDefault();
}
