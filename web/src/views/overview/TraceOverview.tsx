import type { TraceFactsAnswer, WaitTableRow } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { openView } from "../../dock/store";
import { sameEvent, usePicked } from "../../state/picked";
import { useScope } from "../../state/selection";
import { Bar } from "../../ui/controls";
import { duration, plural } from "../../ui/format";
import { Elided, PlaceLabel } from "../../ui/labels";
import { lengthOf } from "../../ui/time/span";
import { Balance } from "../trace/BusyView";
import { HostTraffic } from "../trace/MessagesView";
import { usePick } from "../trace/picking";
import { digestNotice, mainLane, percentOf, waitTitles } from "../trace/words";
import { Section, stepBetweenEntries, Warnings } from "./parts";

const SHOWN_WAITS = 4;
const SHOWN_STEPS = 3;

/** The largest waits, what the critical path is made of, and how evenly the work is spread. */
export function TraceOverview() {
  const scope = useScope();
  const facts = useQuery("trace-facts", { subject: scope.subject }).answer;
  const waits = useQuery("wait-table", { scope, by: "line", offset: 0, limit: SHOWN_WAITS }).answer;
  const path = useQuery(
    "path-table",
    facts?.stepNanos === null ? { scope, offset: 0, limit: SHOWN_STEPS } : null,
  ).answer;
  const balance = useQuery("balance", { scope }).answer;
  const spread = facts !== undefined && facts.hosts > 1 && facts.messages > 0;
  const traffic = useQuery("message-matrix", spread ? { scope, by: "host", block: null } : null).answer;
  if (facts === undefined) return null;
  return (
    <>
      <Heading name={scope.subject ?? ""} facts={facts} />
      {facts.stepNanos !== null && <p className="muted">{digestNotice(facts.stepNanos)}</p>}
      {waits && (
        <Section
          title="Largest waits"
          note={waits.total > 0 ? `${percentOf(waits.waitedNanos, waits.laneNanos)} of the time is waiting` : undefined}
          more={{ title: "All waits", run: () => openView("waits") }}
        >
          {waits.total === 0 && <p className="muted">No lane was found waiting for another.</p>}
          {waits.rows.map((row) => (
            <WaitEntry
              key={JSON.stringify([row.kind, row.function, row.place, row.longest])}
              row={row}
              most={waits.mostNanos}
            />
          ))}
        </Section>
      )}
      {path && path.total > 0 && (
        <Section title="Critical path" note={duration(path.nanos)}>
          {path.rows.map((row) => (
            <p key={`${row.function} ${row.site} ${row.before}`} className="overview-line">
              <span className="grow">
                {row.before && (
                  <span className="muted clip">{row.name ? "code before" : "code after the last call"}</span>
                )}
                {row.name && <Elided text={row.name.brief} title={row.name.text} />}
                <PlaceLabel place={row.place} />
              </span>
              <span className="number">{percentOf(row.nanos, path.nanos)}</span>
              <Bar share={row.nanos / path.nanos} />
            </p>
          ))}
        </Section>
      )}
      {(balance?.busiest || traffic) && (
        <Section title="Balance">
          <p>{balance?.busiest && <Balance balance={balance} />}</p>
          <p>{traffic && <HostTraffic matrix={traffic} />}</p>
        </Section>
      )}
      <Warnings warnings={facts.warnings} />
    </>
  );
}

function Heading({ name, facts }: { name: string; facts: TraceFactsAnswer }) {
  const figures = [
    duration(lengthOf(facts.extent)),
    facts.hosts > 1 && plural(facts.hosts, "host"),
    plural(facts.processes, "process", "processes"),
    facts.lanes > facts.processes && plural(facts.lanes, "lane"),
    plural(facts.calls, "call"),
    facts.messages > 0 && plural(facts.messages, "message"),
    facts.creator || facts.format,
  ];
  return (
    <header>
      <h1>
        <Elided text={name} title={facts.path} />
      </h1>
      <p className="muted">{figures.filter(Boolean).join(" · ")}</p>
    </header>
  );
}

function WaitEntry({ row, most }: { row: WaitTableRow; most: number }) {
  const pick = usePick();
  const picked = usePicked(useScope().subject);
  return (
    <button
      type="button"
      className="overview-entry"
      data-main
      aria-pressed={row.longest !== null && sameEvent(row.longest, picked)}
      onClick={() => pick(row.longest, "frame", "line")}
      onKeyDown={stepBetweenEntries}
    >
      <span className="overview-line">
        <span className="grow">
          <span className="clip">
            {waitTitles[row.kind]} in <span className="mono">{row.function.brief}</span>
          </span>
        </span>
        <span className="number">{duration(row.nanos)}</span>
        <Bar share={row.nanos / most} />
      </span>
      <span className="overview-line overview-detail">
        <span className="grow">
          <span className="clip">
            {row.lane} waited{row.causeNanos < row.nanos && ", most"} for{" "}
            {mainLane(row.cause, row.causeNanos, row.nanos)}
          </span>
        </span>
        <PlaceLabel place={row.place} />
      </span>
    </button>
  );
}
