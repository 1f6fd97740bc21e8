import type { ReactNode } from "react";
import type { CodeLink, EventAnswer } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { openView } from "../../dock/store";
import { usePicked } from "../../state/picked";
import { narrow, useScope } from "../../state/selection";
import { Empty } from "../../ui/controls";
import { bytes, duration, shortPlace } from "../../ui/format";
import { Elided } from "../../ui/labels";
import { instant } from "../../ui/time/ticks";
import type { ViewDefinition } from "../registry";
import { useFollowLink, usePick } from "./picking";
import { Swatch } from "./Swatch";
import { waitTitles } from "./words";
import "./trace.css";

export const detailsView: ViewDefinition = {
  id: "details",
  title: "Details",
  purpose: "The picked call or message, its definition and the line that called it",
  component: DetailsView,
  needs: "trace",
  beside: ["waits", "function-usage"],
};

function DetailsView() {
  const { subject } = useScope();
  const event = usePicked(subject);
  const { answer } = useQuery("trace-event", event && { subject, event });
  if (event === null) return <Empty title="Nothing is picked">Click a call or a message in the Timeline.</Empty>;
  return answer && <Details told={answer} />;
}

function Details({ told }: { told: EventAnswer }) {
  const pick = usePick();
  const { start, end, event } = told;
  const isCall = event.kind === "call" || event.kind === "span";
  const roles = [...new Set(told.related.map(({ role }) => role))];
  return (
    <div className="details">
      <h2 title={told.name.text}>
        {isCall && <Swatch name={told.name} />}
        <span className="mono">{told.name.text}</span>
      </h2>
      <dl>
        <Fact name="Lane">{told.lane}</Fact>
        <Fact name="Start">{instant(start)}</Fact>
        {(end !== start || isCall) && (
          <Fact name={isCall ? "Duration" : "Latency"}>
            {duration(end - start)}
            {told.ownNanos !== null && told.ownNanos < end - start && `, ${duration(told.ownNanos)} of it its own`}{" "}
            {end > start && (
              <button type="button" className="link" onClick={() => narrow({ window: { start, end } })}>
                Count only this
              </button>
            )}
          </Fact>
        )}
        {told.bytes !== null && <Fact name="Size">{bytes(told.bytes)}</Fact>}
        {isCall && <Link name="Defined at" link={told.definition} />}
        {event.kind !== "mark" && <Link name="Called from" link={told.caller} />}
        {told.waits.map(({ kind, nanos, causeLane, cause }) => (
          <Fact key={kind + causeLane} name={waitTitles[kind]}>
            {duration(nanos)} for{" "}
            {cause ? (
              <button type="button" className="link" onClick={() => pick(cause, "show", "line")}>
                {causeLane}
              </button>
            ) : (
              causeLane
            )}
          </Fact>
        ))}
        {roles.map((role) => (
          <Fact key={role} name={role}>
            {told.related
              .filter((it) => it.role === role)
              .map(({ name, event: other, note }) => (
                <button
                  key={JSON.stringify(other)}
                  type="button"
                  className="details-related"
                  onClick={() => pick(other, "show")}
                >
                  <span className="link">
                    <Elided text={name.brief} title={name.text} />
                  </span>
                  <span className="muted clip">{note}</span>
                </button>
              ))}
          </Fact>
        ))}
        {told.facts.map(({ name, value }) => (
          <Fact key={name + value} name={name}>
            <span className="details-text">{value}</span>
          </Fact>
        ))}
      </dl>
    </div>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

function Link({ name, link }: { name: string; link: CodeLink | null }) {
  const follow = useFollowLink();
  const text = link?.place ? shortPlace(link.place) : link?.module;
  const go = () => {
    follow(link);
    if (document.querySelector("[data-view=source], [data-view=disassembly]") === null) openView("source");
  };
  return (
    <Fact name={name}>
      {link?.focus ? (
        <button type="button" className="link" title={link.place?.file} onClick={go}>
          {text}
        </button>
      ) : (
        <span className={text ? undefined : "muted"} title={link?.place?.file}>
          {text ?? "unknown"}
        </span>
      )}
    </Fact>
  );
}
