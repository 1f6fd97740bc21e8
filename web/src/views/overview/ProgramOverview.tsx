import { useQuery } from "../../api/useQuery";
import { openView } from "../../dock/store";
import { useProgram, useSubject } from "../../state/program";
import { Bar } from "../../ui/controls";
import { baseName, count, plural } from "../../ui/format";
import { Elided, PlaceLabel } from "../../ui/labels";
import { findingKinds } from "../program/parts";
import { Entry, Figures, Gaps, Section, Warnings } from "./parts";

const SHOWN = 8;
const NOTHING = { module: "", focus: null };
const NO_BINARY = {
  what: "There is no machine code",
  remedy: "For loops, assembly and costs, open a binary or a run with it: optweave open FOLDER BINARY",
};

/** For a source folder that was opened alone, once its program is read. */
export function ProgramOverview() {
  const { answer } = useProgram();
  const request = { subject: useSubject(), selection: NOTHING, search: "", offset: 0, limit: SHOWN };
  const complex = useQuery("metrics", { ...request, by: "function", sort: "complexity", reversed: false }).answer;
  const findings = useQuery("findings", { ...request, kind: null, limit: 0 }).answer;
  if (!answer?.facts) return null;
  const { facts } = answer;
  const { model } = facts;
  return (
    <>
      <header>
        <h1>
          <Elided text={baseName(facts.root)} title={facts.root} />
        </h1>
        <p className="muted">
          Source folder{model && ` · ${plural(model.units, "unit")} · compile commands ${model.commandsNote}`}
        </p>
        <Figures
          figures={[
            ["files", facts.files],
            ["lines", facts.lines],
            ["functions", facts.functions],
            ["classes", facts.classes],
            ["calls", facts.calls],
            ["findings", facts.findings],
          ]}
        />
        {model && model.nodesAfterMerging > 0 && (
          <p className="muted">
            The syntax tree has {count(model.nodesAfterMerging)} nodes, merged from {count(model.nodesBeforeMerging)}.
          </p>
        )}
      </header>
      <Gaps gaps={[NO_BINARY]} />
      <Section
        title="Most complex functions"
        note="by cyclomatic complexity"
        more={{ title: "All metrics", run: () => openView("metrics") }}
      >
        {complex?.rows.map(({ name, place, totals, target }) => (
          <Entry key={JSON.stringify([name, place])} focus={target?.focus ?? null}>
            <span className="overview-line">
              <span className="grow mono">
                <Elided text={name.text} />
              </span>
              <PlaceLabel place={place} />
              <span className="number">{count(totals.complexity)}</span>
              <Bar share={totals.complexity / complex.most} />
            </span>
          </Entry>
        ))}
      </Section>
      <Section title="Findings" more={{ title: "All findings", run: () => openView("findings") }}>
        <dl className="overview-facts overview-findings">
          {findings?.counts.map((it) => (
            <div key={it.kind} title={it.meaning}>
              <dt>{findingKinds[it.kind].many}</dt>
              <dd>{count(it.count)}</dd>
            </div>
          ))}
        </dl>
      </Section>
      <Warnings warnings={answer.warnings} />
    </>
  );
}
