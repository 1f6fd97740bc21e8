import { useMemo, useState } from "react";
import type { CallGraphAnswer, CallNode, CallOpening, Selection } from "../../api/generated";
import { useSelect } from "../../dock/viewContext";
import { sameFocus, select as selectEverywhere, useSelection } from "../../state/selection";
import { createCamera } from "../../ui/graph/camera";
import { GraphCanvas } from "../../ui/graph/GraphCanvas";
import { CallDrawing } from "./CallDrawing";
import { type CallItem, callScene } from "./callScene";
import "./calls.css";

const FIRST_PAGE = 10;
const NEXT_PAGE = 20;

export const treeKeys: [string, string][] = [
  ["Enter", "Select; with Shift, also make it the centre"],
  ["Space", "Open or close the node"],
];

type CallTreesProps = {
  label: string;
  /** It must have nodes. */
  graph: CallGraphAnswer;
  ready: boolean;
  /** Whether the graph is drawn around the current selection. */
  centred: boolean;
  opened: CallOpening[];
  onOpen(opened: CallOpening[]): void;
  /** The module of a node's focus, if it may be another than the selected one. */
  moduleOf?(node: CallNode): string | undefined;
  keys?: Record<string, () => void>;
};

/** A centre with a tree to each side, whose nodes open, select and become the centre. */
export function CallTrees({ label, graph, ready, centred, opened, onOpen, moduleOf, keys }: CallTreesProps) {
  const { focus } = useSelection();
  const select = useSelect();
  const [camera] = useState(createCamera);
  const scene = useMemo(() => callScene(graph), [graph]);

  const open = (key: string, limit: number) => onOpen([...opened.filter((it) => it.key !== key), { key, limit }]);
  const toggle = (item: CallItem) => {
    if (item.node === undefined) open(item.of, item.branch.shown + NEXT_PAGE);
    else if (item.node.branch.expandable) open(item.node.key, item.node.branch.shown > 0 ? 0 : FIRST_PAGE);
  };
  const place = (node: CallNode): Partial<Selection> => (moduleOf ? { module: moduleOf(node) } : {});
  const recentre = ({ node }: CallItem) => node && selectEverywhere({ ...place(node), focus: node.focus });
  const pick = (item: CallItem, shift: boolean) => {
    if (item.node === undefined) toggle(item);
    else if (shift) recentre(item);
    else select(item.node.focus, place(item.node));
  };
  const selectedness = (node: CallNode) => {
    if (sameFocus(node.focus, focus)) return "whole";
    return centred && (node.side === "centre" || node.selected) ? "part" : undefined;
  };

  return (
    <GraphCanvas
      label={label}
      camera={camera}
      scene={scene}
      ready={ready}
      onPick={pick}
      onDoubleClick={recentre}
      keys={{ " ": toggle, ...keys }}
    >
      <CallDrawing items={scene.items} selectedness={selectedness} onToggle={toggle} />
    </GraphCanvas>
  );
}
