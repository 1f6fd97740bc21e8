import { narrow } from "../../state/selection";
import { Empty } from "../../ui/controls";
import type { Costs } from "./useCosts";

export function NoSamples({ costs: { scope, lead } }: { costs: Costs }) {
  if (scope.lanes.length === 0 && scope.window === null)
    return <Empty title={`There are no samples of ${lead.title}`} />;
  return (
    <Empty title={`No samples of ${lead.title} lie in the picked lanes and time`}>
      <button type="button" className="link" onClick={() => narrow({ lanes: [], window: null })}>
        Count all again
      </button>
    </Empty>
  );
}

/** Says when call paths were not recorded. */
export function StacksFlag({ costs: { profile, weighing } }: { costs: Costs }) {
  const inferred = profile.stacksInferred && profile.events[weighing.event]?.basis === "simulated";
  if (profile.hasCallers && !inferred) return null;
  const [text, title] = inferred
    ? ["inferred", "The profile has the cost of each call, and no stacks. Longer paths are inferred in proportion."]
    : ["no call stacks", "The profile has no callers. Inlined calls and loops come from the binary."];
  return (
    <span className="badge loop" title={title}>
      {text}
    </span>
  );
}
