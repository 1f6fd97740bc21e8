import { isMet, type Need } from "../state/needs";
import { useWorkspace } from "../state/workspace";
import { isSmallScreen } from "../ui/screen";

export type Preset = {
  title: string;
  purpose: string;
  /** In the notation of layout.ts. */
  layout: string;
  /** It is offered only where this is met; by default, code. */
  needs?: Need;
  /** The explorer starts on the first preset on offer that has this. */
  opens?: true;
};

const startPreset: Preset = {
  title: "Overview",
  purpose: "What was loaded and where to look first",
  get layout() {
    if (isMet("trace")) return `(35_overview,65_(60_timeline,40_${isMet("code") ? "source" : "details"}))`;
    if (!isMet("code")) {
      if (isMet("program")) return "(40_overview,60_(60_source,40_program-calls))";
      if (isMet("mesh")) return "(30_overview,70_mesh)";
      if (isMet("profile")) return "(42_overview,58_(50_hot-spots,50_flame.samples))";
      if (isMet("ranks")) return "(42_overview,58_(50_ranks,50_rank-timers))";
    }
    return "(45_overview,55_(50_source,50_disassembly))";
  },
  needs: "nothing",
};

/** The top bar offers it only for a module that has transformed source. */
export const transformedPreset: Preset = {
  title: "Transformed",
  purpose: "Source, what the compiler made of it, and machine code",
  layout: "(34_source,35_transformed,31_disassembly)",
};

export const comparePreset: Preset = {
  title: "Compare",
  purpose: "What changed from one build or run to another",
  get layout() {
    const subjects = useWorkspace.getState().workspace?.subjects ?? [];
    const both = (offer: "code" | "profile" | "trace") =>
      subjects.filter(({ offers }) => offers.includes(offer)).length > 1;
    if (both("trace")) {
      const code = `aligned-source.aligned-assembly${both("profile") ? ".diff-flame" : ""}`;
      return both("code")
        ? `(44_(56_changes,44_source.side-by-side),56_(62_trace-changes,38_${code}))`
        : "(35_changes,65_trace-changes)";
    }
    const right = both("profile")
      ? "31_aligned-source,43_aligned-assembly,26_diff-flame"
      : "42_aligned-source,58_aligned-assembly";
    return `(41_(52_changes,48_side-by-side),59_(${right}))`;
  },
  needs: "two",
  opens: true,
};

export const advicePreset: Preset = {
  title: "Advice",
  purpose: "What is worth changing, and what limits the hot loops",
  get layout() {
    return `(38_advice,62_(52_source,48_${isMet("profile") ? "roofline" : "disassembly"}))`;
  },
};

const ranksPreset: Preset = {
  title: "Ranks",
  purpose: "How evenly the ranks share the work, and what explains it",
  get layout() {
    const left = isMet("code") ? "(58_rank-timers.overview,42_source)" : "rank-timers.overview";
    return `(36_${left},64_(42_ranks,58_correlations))`;
  },
  needs: "ranks",
  opens: true,
};

const architecturePreset: Preset = {
  title: "Architecture",
  purpose: "The whole program as a city, and the way from a building to its code",
  get layout() {
    const below = isMet("code") ? "40_source,22_loops.findings,38_disassembly" : "60_source,40_findings.includes";
    return `(62_city,38_(${below}))`;
  },
  needs: "program",
};

export const presets: Preset[] = [
  startPreset,
  {
    title: "Mesh",
    purpose: "Where on the mesh the time goes",
    get layout() {
      const offers = useWorkspace.getState().workspace?.subjects.flatMap((subject) => subject.offers) ?? [];
      const below = [offers.includes("trace") && "55_timeline", offers.includes("profile") && "45_hot-spots"].filter(
        Boolean,
      );
      return below.length > 0 ? `(100_(58_mesh,42_(${below.join()})))` : "(100_mesh)";
    },
    needs: "mesh",
    opens: true,
  },
  comparePreset,
  {
    title: "Code",
    purpose: "Source and machine code, with their loops and inlining",
    layout: "(74_(66_(48_source,52_disassembly),34_(34_loops,33_inlining,33_highlighted)),26_loop-report)",
  },
  {
    title: "Size",
    purpose: "What produces the most code",
    layout: "(48_(62_sizes,38_inlining),52_(50_source,50_disassembly))",
  },
  {
    title: "Graphs",
    purpose: "The control flow and the calls around the selection",
    get layout() {
      return isSmallScreen()
        ? "(44_(50_source,50_disassembly),56_(66_control-flow,34_call-graph))"
        : "(52_(62_(50_source,50_disassembly),38_call-graph),48_control-flow)";
    },
  },
  {
    title: "Structure",
    purpose: "Metrics and findings, with the calls, includes and classes around the selection",
    layout: "(48_(58_metrics,42_findings),52_(55_source,45_program-calls.includes.classes))",
    needs: "program",
  },
  {
    title: "Annotate",
    purpose: "Source and machine code, with variables, notes and renamed registers",
    layout: "(100_(62_(44_source,56_disassembly),38_(42_variables,34_notes,24_renamings)))",
  },
  transformedPreset,
  {
    title: "Timeline",
    purpose: "What each thread did when, and who waited for whom",
    get layout() {
      const below = isMet("code") ? "55_waits.function-usage,45_source" : "55_waits,45_function-usage";
      return `(75_(62_timeline,38_(${below})),25_(55_overview,45_details))`;
    },
    needs: "trace",
    opens: true,
  },
  {
    title: "Balance",
    purpose: "How work and messages are spread over the lanes",
    layout: "(100_(45_(75_timeline,25_details),55_(30_busy,36_messages,34_function-usage)))",
    needs: "trace",
  },
  {
    title: "Objects",
    purpose: "The lives and work of C++ objects, and their classes",
    get layout() {
      const beside = isMet("code") ? "36_classes.object-times,22_waits,42_source" : "50_object-times,50_waits";
      return `(64_(42_timeline,58_objects),36_(${beside}))`;
    },
    needs: "trace",
  },
  {
    title: "Profile",
    purpose: "Where the time goes, and why the hottest loop is slow",
    layout: "(73_(64_(54_source,46_disassembly),36_flame.hot-spots.samples),27_(56_loop-report,44_overview))",
    needs: "profile",
    opens: true,
  },
  ranksPreset,
  advicePreset,
  architecturePreset,
];

/** A demo's link names the preset to start on. */
const named = new URLSearchParams(globalThis.location?.hash.slice(1)).get("preset");

export function openingPreset(): Preset {
  if (isMet("profile") && !isMet("code") && !isMet("trace")) return startPreset;
  const hasOnlyRanks = isMet("ranks") && !isMet("sides") && !isMet("trace") && !isMet("mesh");
  if (hasOnlyRanks) return ranksPreset;
  const offered = presets.filter(({ needs }) => isMet(needs));
  return offered.find(({ title }) => title === named) ?? offered.find(({ opens }) => opens) ?? startPreset;
}
