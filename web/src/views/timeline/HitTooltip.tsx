import { useQuery } from "../../api/useQuery";
import { sameEvent } from "../../state/picked";
import { bytes, duration, plural } from "../../ui/format";
import { PlaceLabel } from "../../ui/labels";
import { instant } from "../../ui/time/ticks";
import { waitTitles } from "../trace/words";
import type { Hit } from "./hit";
import { reading } from "./paint";

/** The name is there at once, and the rest follows. */
export function HitTooltip({ subject, hit }: { subject: string; hit: Hit }) {
  const { answer } = useQuery("trace-event", hit.event && { subject, event: hit.event }, "background");
  if (hit.value && hit.track?.curve) {
    const [low, high] = hit.value;
    const { kind, threads, curve, label } = hit.track;
    const sample = curve.threads < threads ? `, judged from ${curve.threads} of them` : "";
    const value = low === high ? reading(low) : `${reading(low)} to ${reading(high)}`;
    return (
      <>
        <strong>{label}</strong>
        <div>
          {kind === "group"
            ? `${Math.round(100 * low)}% of ${plural(threads, "thread")} busy${sample}`
            : `${value} ${curve.unit}`}
        </div>
      </>
    );
  }
  const told = sameEvent(answer?.event, hit.event) ? answer : undefined;
  return (
    <>
      <strong>{(hit.look ?? told)?.name.brief ?? "…"}</strong>
      {told && (
        <>
          <div>
            {told.end !== told.start && `${duration(told.end - told.start)} `}
            <span className="muted">at {instant(told.start, Math.abs(told.end - told.start) / 100 || 1)}</span>
            {told.bytes !== null && ` · ${bytes(told.bytes)}`}
          </div>
          {told.waits.map(({ kind, nanos, causeLane }) => (
            <div key={kind + causeLane}>
              {waitTitles[kind]}: {duration(nanos)} for {causeLane}
            </div>
          ))}
          <PlaceLabel place={told.caller?.place ?? null} />
        </>
      )}
    </>
  );
}
