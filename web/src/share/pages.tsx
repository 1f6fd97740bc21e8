import type { ReactNode } from "react";
import type { SharedReportItem, SharedReportLink, SharedReportSource, SharedReportTip } from "../api/generated";
import { Empty } from "../ui/controls";
import { plural } from "../ui/format";
import { LoopBadge } from "../ui/LoopBadge";
import { Elided, PlaceLabel } from "../ui/labels";
import { AdviceCard } from "../views/advice/AdviceCard";
import { Gaps, Section, stepBetweenEntries, Warnings } from "../views/overview/parts";
import { ShareCell } from "./cells";
import { lineCount, made, report, textAt } from "./data";
import { follow, open } from "./navigation";

const TOP_ADVICE = 3;

/** It can be scrolled from the keyboard even where it has no link. */
function Sheet({ title, children }: { title: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls
    <section className="overview share-sheet" aria-label={title} tabIndex={0}>
      <h1>
        <Elided text={title} />
      </h1>
      {children}
    </section>
  );
}

export function OverviewPage() {
  const { advice } = report;
  return (
    <Sheet title={report.title}>
      <dl className="overview-figures">
        {report.figures.map(({ name, value }) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div className="share-columns">
        <div>
          {report.lists.map(({ title, note, items }) => (
            <Section key={title} title={title} note={note}>
              {items.map((item, i) => (
                <Item key={i} item={item} />
              ))}
            </Section>
          ))}
        </div>
        <div>
          {advice.length > 0 && (
            <Section title="Top advice" more={{ title: "All advice", run: () => open("advice") }}>
              <Cards items={advice.slice(0, TOP_ADVICE)} />
            </Section>
          )}
          {report.gaps.length > 0 && (
            <Section title="What is missing">
              <Gaps gaps={report.gaps} />
            </Section>
          )}
          {report.facts.length > 0 && (
            <Section title="Details">
              <dl className="overview-facts">
                {report.facts.map(({ name, value }, i) => (
                  <div key={i}>
                    <dt>{name}</dt>
                    <dd>{value}</dd>
                  </div>
                ))}
              </dl>
            </Section>
          )}
          <Warnings warnings={report.warnings} />
        </div>
      </div>
    </Sheet>
  );
}

function Item({ item: { share, text, quotes, detail, place, badge, link } }: { item: SharedReportItem }) {
  return (
    <Linked link={link}>
      <span className={share === null ? undefined : "overview-hot"}>
        {share !== null && <ShareCell share={share} />}
        <span>
          <span className="overview-line">
            <span className="grow mono">
              <span className="clip share-lead" title={text}>
                {(quotes && textAt(place)) || text}
              </span>
            </span>
            <LoopBadge badge={badge} />
          </span>
          {detail && (
            <span className="overview-line overview-detail">
              <span className="grow">
                <span className="clip" title={detail}>
                  {detail}
                </span>
              </span>
              <PlaceLabel place={place} />
            </span>
          )}
        </span>
      </span>
    </Linked>
  );
}

function Linked({ link, children }: { link: SharedReportLink | null; children: ReactNode }) {
  return link ? (
    <button type="button" className="overview-entry" onClick={() => follow(link)} onKeyDown={stepBetweenEntries}>
      {children}
    </button>
  ) : (
    <div className="overview-absent">{children}</div>
  );
}

export function Cards({ items }: { items: SharedReportTip[] }) {
  return (
    <div className="share-cards">
      {items.map(({ advice, link }, i) => (
        <AdviceCard key={i} advice={advice} onPick={link ? () => follow(link) : undefined} />
      ))}
    </div>
  );
}

export function AdvicePage() {
  if (report.advice.length === 0) {
    return <Empty title="No advice">Nothing was found that is worth changing. {report.adviceNotes.join(" ")}</Empty>;
  }
  return (
    <Sheet title="Advice">
      <p className="muted">
        {report.advice.some(({ advice }) => advice.share !== null) ? "The costliest" : "The likeliest"} first. None of
        these changes has been tried. {report.adviceNotes.join(" ")}
      </p>
      <Cards items={report.advice} />
    </Sheet>
  );
}

export const absences: Record<SharedReportSource["state"], string> = {
  embedded: "left out for size",
  newer: "left out for size",
  missing: "not found when the report was made",
  withheld: "left out by the report's author",
};

const rangesOf = ({ texts }: SharedReportSource) =>
  texts.map(({ first, lines }) => (lines.length > 1 ? `${first}–${first + lines.length - 1}` : first)).join(", ");

export function ContentsPage() {
  const embedded = report.files.filter((file) => lineCount(file) > 0);
  const absent = report.files.filter((file) => lineCount(file) === 0);
  return (
    <Sheet title="What this file holds">
      <p className="muted">
        Made {made}. It has the machine code and the compiler's remarks of {plural(report.functions.length, "function")}
        , and the names and paths that you see. It loads nothing, and sends nothing.
      </p>
      <Section title="Embedded sources" note="these lines, and no others">
        {embedded.length + report.patched.length === 0 && <p>No source text is embedded.</p>}
        {embedded.map((file) => (
          <File key={file.name} name={file.name} note={plural(lineCount(file), "line")}>
            {rangesOf(file)}
            {file.state === "newer" && " · the file had changed since the build"}
          </File>
        ))}
        {report.patched.map((name) => (
          <File key={name} name={name} note="patch">
            the lines that the advice would change, and those around them
          </File>
        ))}
      </Section>
      {absent.length > 0 && (
        <Section title="Sources that are not embedded">
          {absent.map(({ name, state }) => (
            <File key={name} name={name} note={absences[state]} />
          ))}
        </Section>
      )}
      <Section title="Limits">
        {report.functions.length > 0 && <p>The functions are {report.choice}.</p>}
        {report.omissions.map((text, i) => (
          <p key={i}>{text}</p>
        ))}
        <p className="muted">The page's script includes React, zustand, CodeMirror and Lezer, under the MIT licence.</p>
      </Section>
    </Sheet>
  );
}

function File({ name, note, children }: { name: string; note: string; children?: ReactNode }) {
  return (
    <div className="overview-absent">
      <div className="overview-line">
        <span className="grow mono">
          <Elided text={name} tail={24} />
        </span>
        <span className="number">{note}</span>
      </div>
      {children && <div className="overview-detail">{children}</div>}
    </div>
  );
}
