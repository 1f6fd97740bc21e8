import { type ReactNode, useState } from "react";
import type { RequestOf } from "../../api/backend";
import type { CallOpening, ProgramGraphAnswer } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useOutsideSelection } from "../../dock/viewContext";
import { useSubject } from "../../state/program";
import { sameFocus, select, useSelection } from "../../state/selection";
import { Empty, IconButton, SearchBox, Toolbar } from "../../ui/controls";
import { count, plural } from "../../ui/format";
import { panAndZoomKeys } from "../../ui/graph/GraphCanvas";
import { Legend, useScopedState } from "../../ui/graph/parts";
import { linkLegend } from "../calls/CallDrawing";
import { CallTrees, treeKeys } from "../calls/CallTrees";
import type { ViewDefinition } from "../registry";

export const programCallsView: ViewDefinition = {
  id: "program-calls",
  title: "Source calls",
  purpose: "What calls the selected function and what it calls, as written: with templates and possible calls",
  component: ProgramCallsView,
  needs: "program",
  beside: ["includes", "call-graph", "findings"],
  keys: [...panAndZoomKeys, ...treeKeys],
};

export const includesView: ViewDefinition = {
  id: "includes",
  title: "Includes",
  purpose: "The files that include the selected one, and those that it includes",
  component: () => <ProgramGraph label="Includes" edges="includes" />,
  needs: "program",
  beside: ["program-calls", "classes", "findings"],
  keys: [...panAndZoomKeys, ...treeKeys],
};

function ProgramCallsView() {
  const [possible, setPossible] = useState(true);
  return (
    <ProgramGraph label="Source calls" edges={possible ? "all-calls" : "certain-calls"}>
      <button
        type="button"
        className="quiet-button"
        aria-pressed={possible}
        title="Also the calls that may happen: virtual ones, and those through pointers"
        onClick={() => setPossible(!possible)}
      >
        Possible
      </button>
    </ProgramGraph>
  );
}

type Edges = RequestOf<"program-graph">["edges"];

function ProgramGraph({ label, edges, children }: { label: string; edges: Edges; children?: ReactNode }) {
  const around = useOutsideSelection();
  const centred = sameFocus(around.focus, useSelection().focus);
  const [search, setSearch] = useScopedState(around, "");
  const [opened, setOpened] = useScopedState<CallOpening[]>(around, []);
  const request = { subject: useSubject(), selection: around, edges, search, opened };
  const { answer, pending } = useQuery("program-graph", request);
  if (answer === undefined) return null;
  const { graph, modules } = answer;
  if (edges === "includes" && answer.basis === "binary") {
    return (
      <Empty title="A binary doesn't tell its includes">
        Open its sources with it: optweave open SOURCE-FOLDER BINARY
      </Empty>
    );
  }
  if (graph.nodes.length === 0) {
    const thing = edges === "includes" ? "file" : "function";
    return <Empty title={`The selection is in no ${thing} of the program`}>Pick one in Metrics or the source.</Empty>;
  }
  return (
    <>
      <Toolbar>
        <SearchBox label="Search the direct neighbours" value={search} onChange={setSearch} />
        {children}
        <IconButton icon="target" label="Redraw around the selection" disabled={centred} onClick={() => select({})} />
      </Toolbar>
      <CallTrees
        label={label}
        graph={graph}
        ready={!pending}
        centred={centred && around.focus !== null}
        opened={opened}
        onOpen={setOpened}
        moduleOf={(node) => modules[graph.nodes.indexOf(node)]}
      />
      <Legend entries={linkLegend(graph.nodes)}>
        {account(answer, edges)}
        {graph.full && <strong>; close a node or search to see more</strong>}
      </Legend>
    </>
  );
}

function account({ graph: { callers, callees }, basis }: ProgramGraphAnswer, edges: Edges): string {
  const [before, after] = [callers.shown + callers.more, callees.shown + callees.more];
  if (edges === "includes") return `Included by ${plural(before, "file")}; includes ${count(after)}`;
  return `${plural(before, "caller")}, ${plural(after, "callee")}${basis === "binary" ? ", from the binary" : ""}`;
}
