import type { ComponentType } from "react";
import type { Need } from "../state/needs";
import { adviceView } from "./advice/AdviceView";
import { callGraphView } from "./calls/CallGraphView";
import { cityView } from "./city/CityView";
import { classesView } from "./classes/ClassesView";
import { alignedAssemblyView } from "./compare/AlignedAssemblyView";
import { alignedSourceView } from "./compare/AlignedSourceView";
import { changesView } from "./compare/ChangesView";
import { diffFlameView } from "./compare/DiffFlameView";
import { sideBySideView } from "./compare/SideBySideView";
import { traceChangesView } from "./compare/TraceChangesView";
import { disassemblyView } from "./disassembly/DisassemblyView";
import { flameView } from "./flame/FlameView";
import { controlFlowView } from "./flow/ControlFlowView";
import { highlightedView } from "./highlighted/HighlightedView";
import { hotSpotsView } from "./hot/HotSpotsView";
import { meshView } from "./mesh/MeshView";
import { notesView, renamingsView } from "./notes/NotesView";
import { objectsView } from "./objects/ObjectsView";
import { objectTimesView } from "./objects/ObjectTimesView";
import { overviewView } from "./overview/OverviewView";
import { findingsView } from "./program/FindingsView";
import { includesView, programCallsView } from "./program/GraphViews";
import { metricsView } from "./program/MetricsView";
import { correlationsView } from "./ranks/CorrelationsView";
import { ranksView } from "./ranks/RanksView";
import { timersView } from "./ranks/TimersView";
import { remarksView } from "./remarks/RemarksView";
import { loopReportView } from "./report/LoopReportView";
import { rooflineView } from "./roofline/RooflineView";
import { samplesView } from "./samples/SamplesView";
import { sizesView } from "./sizes/SizesView";
import { defUseView } from "./slice/DefUseView";
import { sliceView } from "./slice/SliceView";
import { sourceFlowView } from "./slice/SourceFlowView";
import { sourceView } from "./source/SourceView";
import { timelineView } from "./timeline/TimelineView";
import { busyView } from "./trace/BusyView";
import { detailsView } from "./trace/DetailsView";
import { messagesView } from "./trace/MessagesView";
import { usageView } from "./trace/UsageView";
import { waitsView } from "./trace/WaitsView";
import { transformedView } from "./transformed/TransformedView";
import { inliningView, loopsView } from "./trees/TreeView";
import { variablesView } from "./variables/VariablesView";

export type ViewDefinition = {
  /** Lower-case letters and hyphens. Links hold it, so it never changes. */
  id: string;
  title: string;
  /** One line for the palette and the View menu. */
  purpose: string;
  /** Rendered in a flex column. */
  component: ComponentType;
  /**
   * By default code: the view then waits until the module is analysed, and starts afresh for each module. With another
   * need it does neither, and the module may be "".
   */
  needs?: Need;
  /** The view opens as a tab next to the first of these that is open, or else in a new column. */
  beside?: string[];
  /** The keys that work inside the view and what they do, for the list that `?` shows. */
  keys?: [keys: string, action: string][];
};

/** In the order of the View menu. */
// biome-ignore format: one view a line
export const views: ViewDefinition[] = [
  overviewView,
  sourceView,
  transformedView,
  disassemblyView,
  controlFlowView,
  callGraphView,
  cityView,
  loopReportView,
  adviceView,
  rooflineView,
  loopsView,
  inliningView,
  remarksView,
  highlightedView,
  sizesView,
  hotSpotsView,
  flameView,
  samplesView,
  timelineView,
  detailsView,
  waitsView,
  busyView,
  usageView,
  messagesView,
  meshView,
  timersView,
  ranksView,
  correlationsView,
  objectsView,
  objectTimesView,
  classesView,
  metricsView,
  findingsView,
  programCallsView,
  includesView,
  changesView,
  sideBySideView,
  alignedSourceView,
  alignedAssemblyView,
  diffFlameView,
  traceChangesView,
  sliceView,
  sourceFlowView,
  defUseView,
  variablesView,
  notesView,
  renamingsView,
];

export const viewById = (id: string) => views.find((view) => view.id === id);
