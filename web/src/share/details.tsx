import { useLayoutEffect, useRef } from "react";
import type { LoopSheet, Place } from "../api/generated";
import { linesFocus } from "../state/selection";
import { Empty } from "../ui/controls";
import { classes, count, shortPlace } from "../ui/format";
import { LoopBadge } from "../ui/LoopBadge";
import { PlaceLabel } from "../ui/labels";
import { outcomes, topics } from "../views/remarks/words";
import { Figures } from "../views/report/Estimate";
import { Arrays, Disagreements, Findings, Reasons, Section } from "../views/report/facts";
import { Share } from "./cells";
import { report, textAt } from "./data";
import type { Links, Reach } from "./links";
import { functions, pick, pickLoop } from "./navigation";
import { Cards } from "./pages";

const keyOf = (place: Place | null) => place && `${place.line} ${place.file}`;

/** For a list: after each change of its marks, it scrolls to the first, unless one is in sight. */
function useFirstMarked(marks: unknown) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!list.current) return;
    const { scrollTop, clientHeight } = list.current;
    const marked = [...list.current.querySelectorAll<HTMLElement>('[aria-pressed="true"]')];
    const inSight = marked.some(({ offsetTop }) => offsetTop >= scrollTop && offsetTop + 20 < scrollTop + clientHeight);
    if (marked[0] && !inSight) list.current.scrollTop = marked[0].offsetTop;
  }, [marks]);
  return list;
}

export function LoopList({ links, current }: { links: Links; current: LoopSheet | undefined }) {
  return (
    <section aria-label="Loops">
      <h2 className="share-caption">
        Loops <span className="muted">{count(links.code.loops.length)}</span>
      </h2>
      <div ref={useFirstMarked(current)} className="share-list">
        {links.code.loops.map((loop, i) => (
          <button
            key={i}
            type="button"
            aria-pressed={loop === current}
            title={loop.summary}
            onClick={() => pickLoop(links, loop)}
          >
            <span className="overview-line">
              <span className="grow mono">
                <span className="clip">
                  {textAt(loop.place) ?? (loop.parts[0] ? `Loop ${loop.parts[0].label}` : "Loop")}
                </span>
              </span>
              <Share share={loop.self} />
            </span>
            <span className="overview-line overview-detail">
              <span className="grow">
                <span className="clip">
                  {loop.place && shortPlace(loop.place)}
                  {loop.inlinedAt && `, inlined at line ${loop.inlinedAt.line}`}
                </span>
              </span>
              <LoopBadge badge={loop.badge} />
            </span>
          </button>
        ))}
      </div>
    </section>
  );
}

export function LoopDetails({ links, loop }: { links: Links; loop: LoopSheet | undefined }) {
  return (
    <section aria-label="Loop report">
      <h2 className="share-caption">
        Loop report <span className="muted clip">{loop?.place && shortPlace(loop.place)}</span>
      </h2>
      {loop ? (
        <Loop key={links.code.loops.indexOf(loop)} links={links} loop={loop} />
      ) : (
        <Empty title="The selection is in no loop">Select a loop to see what the compiler did to it, and why.</Empty>
      )}
    </section>
  );
}

function Loop({ links, loop }: { links: Links; loop: LoopSheet }) {
  const advice = report.advice.filter(
    ({ link }) => link?.function === functions.indexOf(links) && link.place && keyOf(link.place) === keyOf(loop.place),
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls
    <div className="report" tabIndex={0}>
      <p className="report-verdict" data-kind={loop.badge?.kind}>
        {loop.summary}
      </p>
      <Reasons {...loop} />
      <Disagreements disagreements={loop.disagreements} />
      {advice.length > 0 && (
        <Section title="Advice">
          <Cards items={advice.map(({ advice }) => ({ advice, link: null }))} />
        </Section>
      )}
      {loop.parts.length > 0 && (
        <Section title="Machine loops">
          {loop.parts.map((part) => (
            <div key={part.loop} className={classes("sketch-box current", part.vectorized && "vector")}>
              <button type="button" onClick={() => pickLoop(links, loop, [part])}>
                <span className="sketch-line">
                  <strong>{part.role}</strong>
                  <span className="grow">{part.shape}</span>
                  <span className="number">loop {part.label}</span>
                  <Share share={part.self} />
                </span>
              </button>
            </div>
          ))}
        </Section>
      )}
      <Arrays arrays={loop.arrays} />
      <Findings findings={loop.findings} />
      {loop.estimate?.estimate && (
        <Section title="Estimate" note={loop.estimate.cpu && `for ${loop.estimate.cpu.name}`}>
          <Figures row={loop.estimate} />
        </Section>
      )}
    </div>
  );
}

export function RemarkList({ links, reach }: { links: Links; reach: Reach }) {
  const { remarks, lines, hasRecords } = links.code;
  const selected = new Map(lines.map((line, index) => [keyOf(links.placeOf(line)), reach.lines.has(index)]));
  const list = useFirstMarked(reach);
  return (
    <section aria-label="Remarks">
      <h2 className="share-caption">
        Compiler's remarks <span className="muted">{count(remarks.length)}</span>
      </h2>
      {remarks.length === 0 ? (
        <Empty title="No remarks">
          {hasRecords
            ? "The compiler said nothing of this function."
            : "The compiler's records of this code were not found."}
        </Empty>
      ) : (
        <div ref={list} className="share-list">
          {remarks.map(({ place, topic, outcome, why, text }, i) => (
            <button
              key={i}
              type="button"
              data-outcome={outcome}
              aria-pressed={selected.get(keyOf(place)) ?? false}
              aria-disabled={!selected.has(keyOf(place))}
              title={selected.has(keyOf(place)) ? undefined : "No code of this line is left here"}
              onClick={() => place && selected.has(keyOf(place)) && pick(linesFocus(place.file, place.line), "Remarks")}
            >
              <span className="overview-line">
                <span className="badge remark-outcome">{outcomes[outcome]}</span>
                <span className="remark-topic">{topics[topic]}</span>
                <span className="grow">
                  <span className="clip remark-why">{why}</span>
                </span>
                <PlaceLabel place={place} />
              </span>
              <span className="share-remark">{text}</span>
            </button>
          ))}
        </div>
      )}
    </section>
  );
}
