import { type KeyboardEvent, useState } from "react";
import type { RequestOf } from "../../api/backend";
import type { Selection, TreeRow } from "../../api/generated";
import { useEarlyReveal, useOutsideSelection, useSelect } from "../../dock/viewContext";
import { useSelection } from "../../state/selection";
import { Empty, IconButton, SearchBox, Toolbar } from "../../ui/controls";
import { List } from "../../ui/List";
import { endOfSight, reveal, useTopOnChange } from "../../ui/listModel";
import { usePagedList } from "../../ui/pagedList";
import { ByCost } from "../cost/ByCost";
import { useCosts } from "../cost/useCosts";
import type { ViewDefinition } from "../registry";
import { onTreeKey, treeAttributes } from "./branches";
import { TreeNode } from "./TreeNode";

type Tree = RequestOf<"tree">["tree"];

const keys: ViewDefinition["keys"] = [
  ["→ ←", "Open, close or go to the parent"],
  ["f", "Filter to the selection, or show all"],
];

export const loopsView: ViewDefinition = {
  id: "loops",
  title: "Loops",
  purpose: "The machine loops of each function, nested",
  component: () => <TreeView tree="loops" />,
  beside: ["inlining", "highlighted", "sizes", "overview"],
  keys,
};

export const inliningView: ViewDefinition = {
  id: "inlining",
  title: "Inlining",
  purpose: "The calls that were inlined into each function",
  component: () => <TreeView tree="inlining" />,
  beside: ["loops", "highlighted", "sizes", "overview"],
  keys,
};

const wording: Record<Tree, { things: string; search: string; whyNone: string }> = {
  loops: {
    things: "loops",
    search: "Search: name, file:line, vectorized, scalar",
    whyNone: "The machine code of this module has no cycles.",
  },
  inlining: {
    things: "inlined calls",
    search: "Search functions and callees",
    whyNone: "They are recorded in a build with -g and optimization, such as -O2.",
  },
};

function TreeView({ tree }: { tree: Tree }) {
  const selection = useSelection();
  const outside = useOutsideSelection().focus;
  const select = useSelect();
  const [search, setSearch] = useState("");
  const [filtering, setFiltering] = useState(true);
  const costs = useCosts();
  const [byCost, setByCost] = useState(true);
  const filter = filtering ? outside : null;

  // What was opened or closed by hand holds only for the tree in which that was done.
  const shape = JSON.stringify([filter, search, byCost]);
  const [byHand, setByHand] = useState({ shape, keys: [] as string[] });
  const toggled = byHand.shape === shape ? byHand.keys : [];
  const toggle = ({ key }: TreeRow) =>
    setByHand({ shape, keys: toggled.includes(key) ? toggled.filter((other) => other !== key) : [...toggled, key] });

  const listing = { tree, selection, filter, search, toggled, weighing: costs?.weighing ?? null, byCost };
  const following = (next: Selection) => ({ ...listing, selection: next, filter: next.focus, toggled: [] });
  const list = usePagedList("tree", listing, filtering ? { following, revealing: (it) => it.firstSelected } : {});
  const ready = !useTopOnChange(shape, list) && !list.pending;
  const revealSelected = () => {
    const first = list.answer?.firstSelected ?? null;
    const inSight = list.rows.slice(Math.ceil(list.top) - list.offset, endOfSight(list) - list.offset);
    if (first !== null && !inSight.some((row) => row.selected === "whole")) reveal(list, first);
  };
  useEarlyReveal(ready, revealSelected);
  const [shownShape, setShownShape] = useState(shape);
  if (ready && shownShape !== shape) {
    setShownShape(shape);
    if (search === "") revealSelected();
  }

  const onKey = (event: KeyboardEvent, row: TreeRow | undefined) => {
    if (event.key !== "f" || event.ctrlKey) return onTreeKey(event, row, list, toggle);
    setFiltering(!filtering);
    event.preventDefault();
  };

  const { things, whyNone } = wording[tree];
  const empty = list.asked?.filter ? (
    <Empty title={`No ${things} ${search === "" ? "in" : "match in"} the selection`}>
      <button type="button" className="link" onClick={() => setFiltering(false)}>
        Show all {things}
      </button>
    </Empty>
  ) : list.asked?.search ? (
    <Empty title={`No ${things} match “${list.asked.search}”`} />
  ) : (
    <Empty title={`No ${things}`}>{whyNone}</Empty>
  );

  return (
    <>
      <Toolbar>
        <SearchBox label={wording[tree].search} value={search} onChange={setSearch} />
        <span className="muted tree-scope">{filter && "in the selection"}</span>
        <ByCost costs={costs} pressed={byCost} onChange={setByCost} />
        <IconButton
          icon="filter"
          label="Filter to the selection"
          pressed={filtering}
          onClick={() => setFiltering(!filtering)}
        />
      </Toolbar>
      <List
        list={list}
        role="tree"
        className="tree"
        label={things}
        selected={(row) => row.selected}
        attributes={(row) => treeAttributes(row, toggle)}
        onPick={(row) => select(row.focus)}
        focusOf={(row) => row.focus}
        onKey={onKey}
        render={(row) => <TreeNode row={row} costs={costs} onToggle={() => toggle(row)} />}
        empty={list.answer && empty}
      />
    </>
  );
}
