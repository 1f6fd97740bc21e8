import type { CallGraphAnswer, CallOpening } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useOutsideSelection } from "../../dock/viewContext";
import { sameFocus, select as selectEverywhere, useSelection } from "../../state/selection";
import { Empty, IconButton, SearchBox, Toolbar } from "../../ui/controls";
import { plural } from "../../ui/format";
import { canvasKeys } from "../../ui/graph/GraphCanvas";
import { FunctionStepper, Legend, useScopedState } from "../../ui/graph/parts";
import type { ViewDefinition } from "../registry";
import { linkLegend } from "./CallDrawing";
import { CallTrees, treeKeys } from "./CallTrees";

export const callGraphView: ViewDefinition = {
  id: "call-graph",
  title: "Call graph",
  purpose: "The callers and callees around the selection",
  component: CallGraphView,
  beside: ["inlining", "loops", "control-flow"],
  keys: [...canvasKeys, ...treeKeys],
};

function CallGraphView() {
  const { focus } = useSelection();
  const around = useOutsideSelection();
  const [step, setStep] = useScopedState(around, 0);
  const [search, setSearch] = useScopedState(around, "");
  const [opened, setOpened] = useScopedState<CallOpening[]>([around, step], []);
  const { answer, asked, pending } = useQuery(
    "call-graph",
    around.focus && { selection: around, step, search, opened },
    (selection, isOrigin) => (isOrigin ? null : { selection, step: 0, search: "", opened: [] }),
  );

  if (around.focus === null) {
    return <Empty title="Nothing is selected">Select some code to see what calls it and what it calls.</Empty>;
  }
  if (answer === undefined) return null;
  if (answer.nodes.length === 0) return <Empty title="The selection has no machine code" />;

  const isCentred = sameFocus(around.focus, focus);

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
      <CallTrees
        label="Call graph"
        graph={answer}
        ready={!pending}
        centred={isCentred}
        opened={opened}
        onOpen={setOpened}
        keys={{ n: () => setStep(step + 1), p: () => setStep(step - 1) }}
      />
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
