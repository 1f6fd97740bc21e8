import { useState } from "react";
import type {
  Focus,
  LoopEntry,
  LoopReport,
  LoopReportAnswer,
  RelatedLoopsAnswer,
  Selection,
} from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { useOutsideSelection, useSelect } from "../../dock/viewContext";
import { Empty, Toolbar } from "../../ui/controls";
import { count, plural, shortPlace } from "../../ui/format";
import { List } from "../../ui/List";
import { LoopBadge } from "../../ui/LoopBadge";
import { Elided, PlaceLabel } from "../../ui/labels";
import { type ListModel, useLocalList, useTopOnChange } from "../../ui/listModel";
import { LoopAdvice, TryFlags } from "../advice/LoopAdvice";
import { useFunctionCosts } from "../cost/useFunctionCosts";
import { Variants } from "../cost/Variants";
import type { ViewDefinition } from "../registry";
import { Estimate } from "./Estimate";
import { Arrays, Disagreements, Findings, Reasons, Section } from "./facts";
import { Sketch } from "./Sketch";
import { useEstimates } from "./useEstimates";
import "./report.css";

export const loopReportView: ViewDefinition = {
  id: "loop-report",
  title: "Loop report",
  purpose: "What the compiler did to the selected loop, and why",
  component: LoopReportView,
  beside: ["loops", "overview"],
};

/** Moves the report to an instance, and selects its code. */
type GoTo = (instance: string, focus: Focus) => void;

function LoopReportView() {
  const selection = useOutsideSelection();
  const select = useSelect();
  const [chosen, setChosen] = useState<{ under: Selection; instance: string }>();
  const instance = chosen?.under === selection ? chosen.instance : null;
  const { answer, asked } = useQuery("loop-report", { selection, instance }, (next, isOrigin) =>
    isOrigin ? null : { selection: next, instance: null },
  );
  const related = useRelatedLoops(asked?.selection, answer?.report?.loop);
  const list = useLocalList(answer?.offered ?? []);
  useTopOnChange(answer?.offeredFrom ?? null, list);
  const goTo: GoTo = (instance, focus) => {
    setChosen({ under: selection, instance });
    select(focus);
  };
  if (answer === undefined) return null;
  const { report } = answer;
  return report ? <Report {...{ report, related, goTo }} /> : <Offer {...{ answer, list, goTo }} />;
}

/** They come after the report. Until then the copies stay if they hold the loop, so that their list keeps the focus. */
function useRelatedLoops(selection: Selection | undefined, loop: LoopEntry | undefined): RelatedLoopsAnswer {
  const request = selection && loop ? { selection, instance: loop.instance } : null;
  const { answer, pending } = useQuery("related-loops", request, "background");
  if (!answer?.copies.some(({ instance }) => instance === loop?.instance)) {
    return { copies: [], hasMoreCopies: false, others: [] };
  }
  return pending ? { ...answer, others: [] } : answer;
}

function Report({ report, related, goTo }: { report: LoopReport; related: RelatedLoopsAnswer; goTo: GoTo }) {
  const estimates = useEstimates(report);
  const costs = useFunctionCosts(report.function);
  const { loop } = report;
  return (
    <>
      <Toolbar>
        <span className="grow mono">
          <span className="clip" title={loop.source ?? undefined}>
            {loop.source?.trim() ?? "Loop without source text"}
          </span>
        </span>
        <PlaceLabel place={loop.place} />
      </Toolbar>
      <div className="report">
        <Copies {...{ loop, related, goTo }} />
        <p className="report-verdict" data-kind={loop.badge?.kind}>
          {loop.summary}
        </p>
        <Reasons badge={loop.badge} reasons={report.reasons} hasRecords={report.hasRecords} />
        <Disagreements disagreements={report.disagreements} />
        <LoopAdvice loop={loop} />
        <Variants report={report} all={costs} onPick={(box) => goTo(box.instance, box.focus)} />
        {report.nest.length > 0 && (
          <Section
            title="Nest after transformation"
            note={report.loopsLeftOut > 0 ? `without ${plural(report.loopsLeftOut, "loop")}` : "in execution order"}
          >
            <Sketch
              boxes={report.nest}
              current={loop.instance}
              estimates={estimates.byLoop}
              costs={costs}
              onPick={goTo}
            />
          </Section>
        )}
        <Arrays arrays={report.arrays} />
        <Findings findings={report.findings} />
        <Estimate report={report} estimates={estimates} />
        <TryFlags loop={loop} />
        {related.others.length > 0 && (
          <Section title="Other loops in the selection">
            <Entries entries={related.others} goTo={goTo} />
          </Section>
        )}
      </div>
    </>
  );
}

function copyName({ function: name, inlinedAt }: LoopEntry) {
  return inlinedAt ? `${name.brief}, inlined at ${shortPlace(inlinedAt)}` : name.brief;
}

function Copies({ loop, related, goTo }: { loop: LoopEntry; related: RelatedLoopsAnswer; goTo: GoTo }) {
  const { copies, hasMoreCopies } = related;
  if (copies.length < 2) {
    return (
      <p className="report-instance muted">
        in <Elided text={copyName(loop)} title={loop.function.text} />
      </p>
    );
  }
  const at = copies.findIndex(({ instance }) => instance === loop.instance);
  return (
    <label className="report-instance muted" title={loop.function.text}>
      Copy {at + 1} of {count(copies.length)}
      {hasMoreCopies && " or more"}
      <select
        className="report-choice"
        aria-label="Copy of the loop"
        value={loop.instance}
        onChange={({ target }) => {
          const entry = copies[target.selectedIndex];
          if (entry) goTo(entry.instance, entry.focus);
        }}
      >
        {copies.map((entry) => (
          <option key={entry.instance} value={entry.instance}>
            {entry.badge ? `${entry.badge.text} · ${copyName(entry)}` : copyName(entry)}
          </option>
        ))}
      </select>
    </label>
  );
}

type OfferProps = { answer: LoopReportAnswer; list: ListModel<LoopEntry>; goTo: GoTo };

function Offer({ answer: { offeredFrom, notOffered }, list, goTo }: OfferProps) {
  if (list.total === 0) {
    return (
      <Empty title={offeredFrom === null ? "No loop is selected" : `There is no loop in ${offeredFrom}`}>
        Select a line or an instruction of a loop to see what the compiler did to it, and why.
      </Empty>
    );
  }
  return (
    <div className="report-offer">
      <Section title={`Loops in ${offeredFrom}`} note={notOffered > 0 ? `and ${count(notOffered)} more` : undefined}>
        <List
          list={list}
          label="Loops to report on"
          attributes={(entry) => ({ title: describe(entry) })}
          focusOf={(entry) => entry.focus}
          onPick={(entry) => goTo(entry.instance, entry.focus)}
          render={(entry) => <Entry entry={entry} />}
        />
      </Section>
    </div>
  );
}

function Entries({ entries, goTo }: { entries: LoopEntry[]; goTo: GoTo }) {
  return entries.map((entry) => (
    <button
      key={entry.instance}
      type="button"
      className="report-row report-entry"
      data-main
      title={describe(entry)}
      onClick={() => goTo(entry.instance, entry.focus)}
    >
      <Entry entry={entry} />
    </button>
  ));
}

const describe = (entry: LoopEntry) => `${entry.summary}\nin ${copyName(entry)}`;

function Entry({ entry }: { entry: LoopEntry }) {
  return (
    <>
      <span className="grow mono">
        <span className="clip">{entry.source?.trim() ?? entry.summary}</span>
      </span>
      <LoopBadge badge={entry.badge} />
      <PlaceLabel place={entry.place} />
    </>
  );
}
