import type { ProfileOverview as Facts, HottestLoop, ImageRow } from "../../api/generated";
import { useQuery } from "../../api/useQuery";
import { openView } from "../../dock/store";
import { count, duration, plural } from "../../ui/format";
import { Elided, PlaceLabel, Verdict } from "../../ui/labels";
import { TopAdvice } from "../advice/TopAdvice";
import { CostCell } from "../cost/cells";
import { EventChooser } from "../cost/EventChooser";
import { meaningOf } from "../cost/events";
import { amount, shareOf } from "../cost/measures";
import { labelOf } from "../cost/sites";
import type { Costs } from "../cost/useCosts";
import { Entry, Gaps, Section, Warnings } from "./parts";
import { Cause, RecordsGap, useVerdicts } from "./records";

const FEWEST_LOOPS = 3;
const LEAST_SHARE = 0.01;

const matches: Partial<Record<ImageRow["match"], [text: string, meaning: string]>> = {
  age: ["inferred", "No build id was recorded. The file has not changed since the recording."],
  given: ["unchecked", "No build id was recorded, so nothing shows that this is the file that ran."],
  missing: ["not found", "Fetch it, and name it with --binary."],
  different: ["another build", "The file here is not the one that ran, and is not used."],
};

/** The hottest loops, what the profile lacks, and the cost of each module. It needs no module to be here. */
export function ProfileOverview({ costs }: { costs: Costs }) {
  const request = { scope: costs.scope, event: costs.lead.event };
  const facts = useQuery("profile-overview", request).answer;
  const self = { ...costs, inclusive: false };
  const loops = useQuery("hottest-loops", request).answer?.loops.filter(
    ({ spent }, i) => i < FEWEST_LOOPS || shareOf(spent, request.event, self) >= LEAST_SHARE,
  );
  if (facts === undefined) return null;
  return (
    <>
      <Heading facts={facts} costs={costs} />
      {loops && facts.images.some(({ isHere }) => isHere) && <HottestLoops loops={loops} costs={self} />}
      <TopAdvice />
      <Gaps gaps={facts.gaps} />
      <Section
        title="Cost by module"
        note={facts.imageCount > facts.images.length ? `the first of ${count(facts.imageCount)}` : undefined}
      >
        {facts.images.map((image) => (
          <Image key={image.name + image.path} image={image} costs={self} />
        ))}
      </Section>
      <Warnings warnings={facts.warnings} />
    </>
  );
}

function Heading({ facts: { recording, processes, threads }, costs }: { facts: Facts; costs: Costs }) {
  const { durationNanos } = costs.profile;
  const event = costs.events[costs.lead.event];
  const run = [
    event &&
      `${amount(event, event.total)} ${event.unit === "count" ? (meaningOf(event.name) ?? costs.lead.title) : "of CPU time"}`,
    event && event.basis !== "simulated" && plural(event.samples, "sample"),
    durationNanos > 0 && `${duration(durationNanos)} run`,
    processes > 1 && plural(processes, "process", "processes"),
    threads > processes && plural(threads, "thread"),
  ];
  const origin = [recording.command, `Recorded by ${recording.tool}`, recording.host, recording.cpu];
  return (
    <header title={origin.filter(Boolean).join("\n")}>
      <div className="overview-line">
        <h1 className="grow">
          <span className="clip">{costs.scope.subject}</span>
        </h1>
        <EventChooser costs={costs} />
      </div>
      <p className="muted">{[...run, recording.tool].filter(Boolean).join(" · ")}</p>
    </header>
  );
}

/** The records of a module are read only for loops whose source is here. */
const withSource = (loops: HottestLoop[], module: string) =>
  loops.flatMap(({ site }) => (site.image === module && site.text !== null && site.focus) || []);

function HottestLoops({ loops, costs }: { loops: HottestLoop[]; costs: Costs }) {
  const module = loops.find(({ site }) => site.text !== null)?.site.image;
  const known = useVerdicts(module ?? "", module === undefined ? null : withSource(loops, module));
  const note = loops.some(({ inferred }) => inferred) ? "inferred from lines" : "without inner loops and calls";
  return (
    <Section title="Hottest loops" note={note} more={{ title: "All", run: () => openView("hot-spots") }}>
      {loops.length === 0 && <p className="muted">No sample fell in a loop.</p>}
      {loops.map((loop, i) => (
        <Loop key={i} loop={loop} all={loops} costs={costs} />
      ))}
      <RecordsGap verdicts={known} />
    </Section>
  );
}

function Loop({ loop: { site, spent }, all, costs }: { loop: HottestLoop; all: HottestLoop[]; costs: Costs }) {
  const asked = withSource(all, site.image);
  const at = site.focus === null ? -1 : asked.indexOf(site.focus);
  const verdict = useVerdicts(site.image, at < 0 ? null : asked)?.verdicts[at];
  return (
    <Entry focus={site.focus} module={site.image}>
      <span className="overview-hot">
        <CostCell spent={spent} column={costs.lead} reading={costs} />
        <span>
          <span className="overview-line">
            <span className="grow mono">
              <span className="clip">{site.text?.trim() ?? labelOf(site)}</span>
            </span>
            <Verdict vectorized={site.vectorBits !== 0} vectorBits={site.vectorBits} />
          </span>
          <span className="overview-line overview-detail">
            <span className="grow">
              <Elided text={site.name.brief} title={site.name.text} />
            </span>
            {site.text === null ? <span className="clip">{site.image}</span> : <PlaceLabel place={site.place} />}
          </span>
          <Cause verdict={verdict} />
        </span>
      </span>
    </Entry>
  );
}

function Image({ image: { name, path, match, isHere, spent }, costs }: { image: ImageRow; costs: Costs }) {
  const [flag, meaning] = matches[match] ?? [];
  const content = (
    <span className="overview-hot">
      <CostCell spent={spent} column={costs.lead} reading={costs} />
      <span className="overview-line">
        <span className="grow mono">
          <Elided text={name} title={path} />
        </span>
        {flag && (
          <span className="badge loop" title={meaning}>
            {flag}
          </span>
        )}
      </span>
    </span>
  );
  return isHere ? (
    <Entry focus={null} module={name}>
      {content}
    </Entry>
  ) : (
    <div className="overview-absent">{content}</div>
  );
}
