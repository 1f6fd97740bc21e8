import { useMemo, useState } from "react";
import type { CallGraphAnswer, CallNode, CallOpening } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useOutsideSelection, useSelect } from "../../dock/viewContext";
import { sameFocus, select as selectEverywhere, useSelection } from "../../state/selection";
import { Empty, IconButton, SearchBox, Toolbar } from "../../ui/controls";
import { plural } from "../../ui/format";
import { createCamera } from "../../ui/graph/camera";
import { canvasKeys, GraphCanvas } from "../../ui/graph/GraphCanvas";
import { FunctionStepper, Legend, useScopedState } from "../../ui/graph/parts";
import type { ViewDefinition } from "../registry";
import { CallDrawing, linkLegend } from "./CallDrawing";
import { type CallItem, callScene } from "./callScene";
import "./calls.css";

const FIRST_PAGE = 10;
const NEXT_PAGE = 20;

export const callGraphView: ViewDefinition = {
  id: "call-graph",
  title: "Call graph",
  purpose: "The callers and callees around the selection",
  component: CallGraphView,
  beside: ["inlining", "loops", "control-flow"],
  keys: [...canvasKeys, ["Enter", "Select; with Shift, also make it the centre"], ["Space", "Open or close the node"]],
};

function CallGraphView() {
  const { focus } = useSelection();
  const around = useOutsideSelection();
  const select = useSelect();
  const [camera] = useState(createCamera);
  const [step, setStep] = useScopedState(around, 0);
  const [search, setSearch] = useScopedState(around, "");
  const [opened, setOpened] = useScopedState<CallOpening[]>([around, step], []);
  const { answer, asked, pending } = useQuery(
    "call-graph",
    around.focus && { selection: around, step, search, opened },
  );
  const scene = useMemo(() => (answer?.nodes.length ? callScene(answer) : null), [answer]);

  if (around.focus === null) {
    return <Empty title="Nothing is selected">Select some code to see what calls it and what it calls.</Empty>;
  }
  if (answer === undefined) return null;
  if (scene === null) return <Empty title="The selection has no machine code" />;

  const open = (key: string, limit: number) => setOpened([...opened.filter((it) => it.key !== key), { key, limit }]);
  const toggle = (item: CallItem) => {
    if (item.node === undefined) open(item.of, item.branch.shown + NEXT_PAGE);
    else if (item.node.branch.expandable) open(item.node.key, item.node.branch.shown > 0 ? 0 : FIRST_PAGE);
  };
  const recentre = ({ node }: CallItem) => node && selectEverywhere({ focus: node.focus });
  const pick = (item: CallItem, shift: boolean) => {
    if (item.node === undefined) toggle(item);
    else if (shift) recentre(item);
    else select(item.node.focus);
  };

  const isCentred = sameFocus(around.focus, focus);
  const selectedness = (node: CallNode) => {
    if (sameFocus(node.focus, focus)) return "whole";
    return isCentred && (node.side === "centre" || node.selected) ? "part" : undefined;
  };

  return (
    <>
      <Toolbar>
        <SearchBox label="Search the direct callers and callees" value={search} onChange={setSearch} />
        <FunctionStepper step={step} functions={answer.functions} onStep={setStep} />
        <IconButton
          icon="target"
          label="Redraw around the selection"
          disabled={isCentred}
          onClick={() => selectEverywhere({})}
        />
      </Toolbar>
      <GraphCanvas
        label="Call graph"
        camera={camera}
        scene={scene}
        ready={!pending}
        onPick={pick}
        onDoubleClick={recentre}
        keys={{ " ": toggle, n: () => setStep(step + 1), p: () => setStep(step - 1) }}
      >
        <CallDrawing items={scene.items} selectedness={selectedness} onToggle={toggle} />
      </GraphCanvas>
      <Legend entries={linkLegend(answer.nodes)}>
        <Account answer={answer} searched={asked?.search !== ""} />
      </Legend>
    </>
  );
}

function Account({ answer, searched }: { answer: CallGraphAnswer; searched: boolean }) {
  const { callers, callees, full } = answer;
  return (
    <>
      <span title="Calls through pointers and from other modules can't be seen">
        {plural(callers.shown + callers.more, "direct caller")}
      </span>
      , {plural(callees.shown + callees.more, "callee")}
      {searched && " match"}
      {full && <strong>; close a node or search to see more</strong>}
    </>
  );
}
