import type { RequestOf } from "../../api/backend";
import type { TimelineAnswer, TraceFactsAnswer } from "../../api/generated";
import { duration, plural } from "../../ui/format";
import { digestNotice } from "../trace/words";

export type Overlay = RequestOf<"timeline-tracks">["overlays"][number];

const legend: [Overlay, title: string, colour: string, hint: string][] = [
  ["messages", "Messages", "--text", "From the send to the receive"],
  ["links", "Flows", "--variable", "Flows, and what threads did to one another: creations, joins, locks and tasks"],
  ["waits", "Waits", "--error", "Time in which a lane waited for another"],
  ["path", "Critical path", "--loop-shade", "The chain of work that decides how long the run takes"],
];

type OverlayBarProps = {
  overlays: Overlay[];
  onChange(overlays: Overlay[]): void;
  answer: TimelineAnswer | undefined;
  facts: TraceFactsAnswer;
};

/** The legend, whose entries are also switches, and what the picture leaves out. */
export function OverlayBar({ overlays, onChange, answer, facts }: OverlayBarProps) {
  const toggle = (overlay: Overlay) =>
    onChange(overlays.includes(overlay) ? overlays.filter((other) => other !== overlay) : [...overlays, overlay]);
  const shown = legend.filter(([overlay]) => facts.stepNanos === null || overlay === "waits");
  return (
    <div className="timeline-foot">
      {shown.map(([overlay, title, colour, hint]) => (
        <button
          key={overlay}
          type="button"
          className="quiet-button"
          title={hint}
          aria-pressed={overlays.includes(overlay)}
          onClick={() => toggle(overlay)}
        >
          <span className="timeline-key" style={{ background: `var(${colour})` }} />
          {title}
        </button>
      ))}
      <span className="grow" role="status">
        {facts.stepNanos !== null && (
          <span className="clip" title={digestNotice(facts.stepNanos)}>
            A digest: what took most of each {duration(facts.stepNanos)}, and only the longest waits ·
          </span>
        )}
        {answer?.arrowsLeftOut && <span className="clip">Only some arrows are drawn; zoom in for all ·</span>}
        {facts.warnings.length > 0 && (
          <span className="badge throttled" title={facts.warnings.join("\n")}>
            {plural(facts.warnings.length, "warning")}
          </span>
        )}
        <span className="number">
          {plural(facts.lanes, "lane")} · {plural(facts.calls, "call")}
        </span>
      </span>
    </div>
  );
}
