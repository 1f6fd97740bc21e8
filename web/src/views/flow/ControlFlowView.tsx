import { useMemo, useState } from "react";
import { ask, explain } from "../../api/client";
import { useForesight, withSelection } from "../../api/foresight";
import type { FlowChange, FlowGraph } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useOutsideSelection, useSelect } from "../../dock/viewContext";
import { notify } from "../../state/notice";
import { sameFocus, select as selectEverywhere, useSelection } from "../../state/selection";
import { Empty, IconButton, Toolbar } from "../../ui/controls";
import { count, plural } from "../../ui/format";
import { clamp, createCamera } from "../../ui/graph/camera";
import { canvasKeys, GraphCanvas } from "../../ui/graph/GraphCanvas";
import { FunctionStepper, Legend, useScopedState } from "../../ui/graph/parts";
import { NameLabel } from "../../ui/labels";
import { HeatLegend } from "../cost/cells";
import { EventChooser } from "../cost/EventChooser";
import { useCosts } from "../cost/useCosts";
import type { ViewDefinition } from "../registry";
import { toDot } from "./dot";
import { edgeLegend } from "./Edges";
import { FlowDrawing } from "./FlowDrawing";
import { type FlowItem, flowScene } from "./flowScene";
import { layOutAhead, useLayout } from "./useLayout";
import "./flow.css";

const FIRST_HOPS = 3;
const MOST_HOPS = 99;

export const controlFlowView: ViewDefinition = {
  id: "control-flow",
  title: "Control flow",
  purpose: "The basic blocks and loops around the selection",
  component: ControlFlowView,
  beside: ["disassembly", "call-graph"],
  keys: [
    ...canvasKeys,
    ["Enter", "Select; with Shift, add to the selection"],
    ["Space", "Fold or unfold the loop"],
    ["e", "Add the block's hidden neighbours"],
    ["< >", "Fewer or more hops"],
  ],
};

function ControlFlowView() {
  const selection = useSelection();
  const around = useOutsideSelection().focus;
  const select = useSelect();
  const [camera] = useState(createCamera);
  const [hops, setHops] = useState(FIRST_HOPS);
  const [step, setStep] = useScopedState(around, 0);
  const [changes, setChanges] = useScopedState<FlowChange[]>([around, step], []);
  const request = around && { selection, around, step, hops, changes };
  const query = useQuery("control-flow", request, () => null); // The next call asks ahead, as it needs the answer.
  useForesight(
    "control-flow",
    (next, isOrigin) =>
      isOrigin ? withSelection(request, next) : { selection: next, around: next.focus, step: 0, hops, changes: [] },
    ({ graph }) => graph && layOutAhead(graph),
  );
  const { shown, pending } = useLayout(query.answer?.graph ?? null, toDot);
  const costs = useCosts();
  const scene = useMemo(() => shown && flowScene(shown), [shown]);

  if (around === null) {
    return <Empty title="Nothing is selected">Select a line, a loop or a function to see its control flow.</Empty>;
  }
  if (query.answer?.functions === 0) return <Empty title="The selection has no machine code" />;

  const changeHops = (to: number) => setHops(clamp(Math.trunc(to), 0, MOST_HOPS));

  /** Undoing the last fold or unfold of a loop brings back the picture from before it. */
  const change = (next: FlowChange) => {
    const opposite = next.action === "fold" ? "unfold" : next.action === "unfold" ? "fold" : null;
    const last = changes.at(-1);
    setChanges(last?.action === opposite && last.id === next.id ? changes.slice(0, -1) : [...changes, next]);
  };
  const toggle = ({ node, loop }: FlowItem) => {
    const id = loop?.id ?? node?.loop ?? null;
    if (id !== null) change({ action: loop?.folded ? "unfold" : "fold", id });
  };
  const extend = ({ node }: FlowItem) =>
    node && setChanges([...changes, { action: "successors", id: node.id }, { action: "predecessors", id: node.id }]);

  const selectNodes = (items: FlowItem[]) => {
    const nodes = items.flatMap(({ node }) => node?.id ?? []);
    if (shown === null || nodes.length === 0) return;
    ask("blocks-focus", { module: selection.module, function: shown.graph.function, nodes }).then(
      ({ focus }) => select(focus),
      (error) => notify(explain(error) ?? "The blocks could not be selected."),
    );
  };
  const pick = (item: FlowItem, adding: boolean) => {
    const whole = scene?.items.filter(({ node }) => node && node.selected === node.instructions) ?? [];
    if (adding && item.node) selectNodes([...whole, item]);
    else select((item.loop ?? item.node)?.focus ?? null);
  };

  return (
    <>
      <Toolbar>
        <span className="grow mono">{shown && <NameLabel name={shown.graph.name} />}</span>
        <FunctionStepper step={step} functions={query.answer?.functions ?? 0} onStep={setStep} />
        {costs && (
          <>
            <HeatLegend />
            <EventChooser costs={costs} />
          </>
        )}
        <label className="flow-hops" title="Show the blocks within this many edges of the selection">
          Hops
          <input
            type="number"
            min={0}
            max={MOST_HOPS}
            value={hops}
            onChange={(event) => changeHops(event.target.valueAsNumber || 0)}
          />
        </label>
        <IconButton
          icon="target"
          label="Redraw around the selection"
          disabled={sameFocus(around, selection.focus)}
          onClick={() => selectEverywhere({})}
        />
      </Toolbar>
      {query.answer?.graph === null && <Empty title="The selection is padding, which is in no block" />}
      {shown && scene && (
        <>
          <GraphCanvas
            label="Control flow graph"
            camera={camera}
            scene={scene}
            ready={!query.pending && !pending}
            onPick={pick}
            onDoubleClick={(item) => (item.loop ? toggle(item) : selectEverywhere({}))}
            onBrush={selectNodes}
            keys={{
              " ": toggle,
              e: extend,
              n: () => setStep(step + 1),
              p: () => setStep(step - 1),
              "<": () => changeHops(hops - 1),
              ">": () => changeHops(hops + 1),
            }}
          >
            <FlowDrawing {...shown} items={scene.items} camera={camera} onChange={change} />
          </GraphCanvas>
          <Legend entries={edgeLegend(shown.graph.edges)}>
            <Account graph={shown.graph} />
          </Legend>
        </>
      )}
    </>
  );
}

function Account({ graph }: { graph: FlowGraph }) {
  const folded = graph.loops.filter((loop) => loop.folded).length;
  const leftOut = [
    graph.blocksLeftOut > 0 && plural(graph.blocksLeftOut, "more block"),
    graph.edgesLeftOut > 0 && plural(graph.edgesLeftOut, "more edge"),
  ].filter(Boolean);
  return (
    <>
      {graph.shownBlocks < graph.blocks && `${count(graph.shownBlocks)} of `}
      {plural(graph.blocks, "block")}
      {folded > 0 && `, ${plural(folded, "loop")} folded`}
      {leftOut.length > 0 && <strong>; no room for {leftOut.join(" and ")}</strong>}
      {graph.full && <strong>; fold a loop or redraw to add more</strong>}
    </>
  );
}
