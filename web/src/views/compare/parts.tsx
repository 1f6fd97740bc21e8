import { type PointerEvent, useRef, useState } from "react";
import type { ChangeBadge, Measure, Selection } from "../../api/generated";
import { useOutsideSelection } from "../../dock/viewContext";
import { useCompared } from "../../state/compared";
import { useSelectionStore } from "../../state/selection";
import { useWorkspace } from "../../state/workspace";
import { Empty } from "../../ui/controls";
import { bytes, count, decimal, duration } from "../../ui/format";
import { Elided } from "../../ui/labels";
import "./compare.css";

const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

function amount(value: number, unit: Measure["unit"]): string {
  if (unit === "seconds") return duration(value * 1e9);
  if (unit === "percent") return `${decimal(value)}%`;
  return unit === "bytes" ? bytes(value) : value < 1e5 ? count(Math.round(value)) : compact.format(value);
}

const sign = (value: number) => (value < 0 ? "−" : "+");
export const signed = (change: number, unit: Measure["unit"]) => sign(change) + amount(Math.abs(change), unit);

const doubts: Partial<Record<Measure["verdict"], string>> = {
  "within-noise": "within noise",
  unrepeated: "not repeated",
};

export const doubtOf = ({ verdict }: Measure) => doubts[verdict];

/** Whether a change is more than chance, as far as is known, and which way it goes. */
export const effectOf = ({ verdict, change }: Measure) =>
  verdict === "within-noise" || verdict === "unchanged" ? "neutral" : change > 0 ? "worse" : "better";

export function describe(measure: Measure): string {
  const { old, percent, low, high, unit } = measure;
  const relative = percent === null || unit === "percent" ? "" : ` (${sign(percent)}${decimal(Math.abs(percent))}%)`;
  const margin = low === null || high === null ? "" : `, interval ${signed(low, unit)} to ${signed(high, unit)}`;
  const doubt = doubtOf(measure);
  return `${amount(old, unit)} → ${amount(measure.new, unit)}${relative}${margin}${doubt ? `, ${doubt}` : ""}`;
}

export function ChangeLabel({ change, effect, text }: ChangeBadge) {
  return (
    <span className="badge" data-effect={effect} title={text}>
      {change.replaceAll("-", " ")}
    </span>
  );
}

const SIDE_VIEWS = ["aligned-source", "aligned-assembly"];

/**
 * What the side-by-side views ask about. A click in one of them only marks code there: it would otherwise replace one
 * of the sides that the user is looking at.
 */
export function useSides() {
  const compared = useCompared();
  const latest = useOutsideSelection();
  const isWithin = useSelectionStore(({ origin }) => SIDE_VIEWS.includes(origin ?? ""));
  const [kept, keep] = useState<Selection>(latest);
  if (!isWithin && kept !== latest) keep(latest);
  return { compared, selection: isWithin ? kept : latest };
}

export function NoSides() {
  const { pinned } = useCompared();
  const two = useWorkspace(({ workspace }) => (workspace?.subjects.length ?? 0) > 1);
  if (pinned !== null) return <Empty title="Nothing to compare">The selection has no code.</Empty>;
  return two ? (
    <Empty title="Nothing to compare">Select a loop or a function of one of the two builds.</Empty>
  ) : (
    <Empty title="Nothing is pinned">
      Select a function or a loop, pin it with <kbd>c</kbd>, and then select another. Two builds open with: optweave
      open OLD NEW
    </Empty>
  );
}

export function SideTitles({ old, next }: { old: string | null; next: string | null }) {
  const pinned = useCompared().pinned !== null;
  const title = (word: string, name: string | null) => (
    <div>
      <strong>{word}</strong> {name !== null && <Elided text={name} tail={28} />}
    </div>
  );
  return (
    <div className="aligned-titles">
      {title(pinned ? "Pinned" : "Old", old)}
      {title(pinned ? "Selected" : "New", next)}
    </div>
  );
}

/** A list picks whole rows, so this notes which half of one the pointer went down in. */
export function usePointedSide() {
  const side = useRef<"old" | "new">("new");
  const onPointerDown = ({ target }: PointerEvent) => {
    side.current = (target as Element).closest('[data-side="old"]') ? "old" : "new";
  };
  return { side: () => side.current, attributes: { onPointerDown } };
}
