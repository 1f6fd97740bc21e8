import type { OverviewAnswer } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { ProgramGate } from "../../dock/ProgramGate";
import { presets } from "../../dock/presets";
import { arrange, openView } from "../../dock/store";
import { useViewStatus } from "../../dock/viewContext";
import { showDialog } from "../../state/dialog";
import { useMeets } from "../../state/needs";
import { select, useModule } from "../../state/selection";
import { useWorkspace } from "../../state/workspace";
import { Bar } from "../../ui/controls";
import { baseName, bytes, count, plural } from "../../ui/format";
import { Elided, NameLabel, PlaceLabel, Verdict } from "../../ui/labels";
import { TopAdvice } from "../advice/TopAdvice";
import { useCosts } from "../cost/useCosts";
import type { ViewDefinition } from "../registry";
import { MeshOverview } from "./MeshOverview";
import { ProfileOverview } from "./ProfileOverview";
import { ProgramOverview } from "./ProgramOverview";
import { Entry, Figures, Gaps, Section, Warnings } from "./parts";
import { RanksOverview } from "./RanksOverview";
import { Cause, RecordsGap, useVerdicts } from "./records";
import { TraceOverview } from "./TraceOverview";
import "./overview.css";

const SHOWN_MODULES = 24;

export const overviewView: ViewDefinition = {
  id: "overview",
  title: "Overview",
  purpose: "What was loaded, notable loops, and what is missing",
  component: OverviewView,
  needs: "nothing",
  beside: ["sizes", "source"],
};

function OverviewView() {
  const module = useModule();
  const analysed = useWorkspace((state) => state.analysed === module);
  useViewStatus(module !== "" && !analysed);
  const { answer, asked } = useQuery("overview", analysed ? { module } : null);
  const code = asked?.module === module ? answer : undefined;
  const profiled = useMeets()("profile");
  const traced = useMeets()("trace");
  const ranked = useMeets()("ranks");
  const meshed = useMeets()("mesh");
  const isSource = useMeets()("program") && module === "";
  const costs = useCosts();
  if (module !== "" && code === undefined) return null;
  return (
    <div className="overview">
      {isSource && (
        <ProgramGate>
          <ProgramOverview />
        </ProgramGate>
      )}
      {ranked && !traced && !profiled && <RanksOverview />}
      {traced && <TraceOverview />}
      {costs && <ProfileOverview costs={costs} />}
      {meshed && <MeshOverview alone={!ranked && !profiled && !traced} />}
      {code && (
        <>
          <Summary overview={code} />
          <Gaps gaps={code.gaps} />
          {!profiled && <Loops overview={code} />}
          {!profiled && <TopAdvice />}
          <Functions overview={code} />
          <Modules />
          <Build overview={code} />
          {!profiled && <Warnings warnings={code.warnings} />}
        </>
      )}
    </div>
  );
}

type Props = { overview: OverviewAnswer };

function Summary({ overview }: Props) {
  const { counts } = overview;
  const figures: [string, number][] = [
    ["functions", counts.functions],
    ["instructions", counts.instructions],
    ["machine loops", counts.loops],
    ["vectorized", counts.vectorizedLoops],
    ["inlined calls", counts.inlinedCalls],
    ["source files", overview.sourceFiles],
  ];
  return (
    <header>
      <h1>
        <Elided text={baseName(overview.path)} title={overview.path} />
      </h1>
      <p className="muted">{[overview.architecture, overview.kind, bytes(overview.sizeBytes)].join(" · ")}</p>
      <Figures figures={figures} />
    </header>
  );
}

function Loops({ overview: { loops } }: Props) {
  const known = useVerdicts(
    useModule(),
    loops.map(({ focus }) => focus),
  );
  const code = presets.find(({ title }) => title === "Code");
  const more = code && { title: "Explore the code", run: () => arrange(code.layout) };
  return (
    <Section title="Notable loops" note="the most deeply nested" more={more}>
      {loops.length === 0 && <p className="muted">No loops were found in this module's machine code.</p>}
      {loops.map((loop, i) => (
        <Entry key={JSON.stringify(loop.focus)} focus={loop.focus}>
          <span className="overview-line">
            <span className="grow mono">
              {loop.text ? <span className="clip">{loop.text.trim()}</span> : <NameLabel name={loop.function} />}
            </span>
            <Cause verdict={known?.verdicts[i]} />
            <Verdict {...loop} />
          </span>
          <span className="overview-line overview-detail">
            <span className="grow">
              {loop.text && <Elided text={loop.function.brief} title={loop.function.text} />}
              <PlaceLabel place={loop.place} />
            </span>
            <span className="number">
              loop {loop.label} · {plural(loop.instructions, "instruction")}
            </span>
          </span>
        </Entry>
      ))}
      <RecordsGap verdicts={known} />
    </Section>
  );
}

function Functions({ overview: { functions } }: Props) {
  const most = Math.max(1, ...functions.map((row) => row.instructions));
  return (
    <Section
      title="Largest functions"
      note="in instructions"
      more={{ title: "All sizes", run: () => openView("sizes") }}
    >
      {functions.length === 0 && <p className="muted">This module holds no code.</p>}
      {functions.map((row) => (
        <Entry key={JSON.stringify(row.focus)} focus={row.focus}>
          <span className="overview-line">
            <span className="grow mono">
              <NameLabel name={row.name} />
            </span>
            <span className="number">{count(row.instructions)}</span>
            <Bar share={row.instructions / most} />
          </span>
        </Entry>
      ))}
    </Section>
  );
}

function Modules() {
  const module = useModule();
  const others = (useWorkspace((state) => state.workspace?.modules) ?? []).filter(({ id }) => id !== module);
  if (others.length === 0) return null;
  return (
    <Section
      title={others.every(({ role }) => role === "library") ? "Libraries" : "Other modules"}
      note="loaded on demand"
    >
      <div className="overview-modules">
        {others.slice(0, SHOWN_MODULES).map(({ id, path }) => (
          <button
            key={id}
            type="button"
            className="button"
            title={path ?? undefined}
            disabled={path === null}
            onClick={() => select({ module: id, focus: null })}
          >
            <Elided text={path === null ? `${id} (not found)` : id} title={path ?? id} />
          </button>
        ))}
        {others.length > SHOWN_MODULES && (
          <button type="button" className="link" onClick={() => showDialog({ kind: "modules" })}>
            and {count(others.length - SHOWN_MODULES)} more
          </button>
        )}
      </div>
    </Section>
  );
}

function Build({ overview: { path, buildId, debugFile, compilers, counts } }: Props) {
  const facts: [string, string | null][] = [
    ["File", path],
    ["Debug file", debugFile],
    ["Build id", buildId],
    ["Control flow", `${plural(counts.blocks, "block")}, ${plural(counts.irreducibleLoops, "irreducible loop")}`],
    ...compilers.map(({ producer, units }): [string, string] => [plural(units, "unit"), producer]),
  ];
  return (
    <Section title="Build">
      <dl className="overview-facts">
        {facts.map(
          ([name, value]) =>
            value && (
              <div key={name + value}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </Section>
  );
}
