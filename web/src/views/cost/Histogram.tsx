import { type KeyboardEvent, memo, type PointerEvent, useEffect, useMemo, useState } from "react";
import { heat } from "../../ui/colours";
import { clamp } from "../../ui/graph/camera";
import type { LineCosts } from "./costGutter";
import { type Column, level, percent, shareOf } from "./measures";

const BINS = 160;
/** The pointer finds a bar from this many pixels away. */
const REACH = 6;

/** A stretch of a file with its share of the profile, and its costliest line. */
type Bin = { index: number; line: number; share: number };

export function binsOf({ costs, byLine }: LineCosts, { event }: Column, lines: number, most: number): Bin[] {
  const bins = new Map<number, Bin & { peak: number }>();
  for (const [line, spent] of byLine) {
    const share = shareOf(spent, event, costs);
    if (share === 0 || line > lines) continue;
    const index = Math.floor(((line - 1) * Math.min(most, lines)) / lines);
    const bin = bins.get(index) ?? { index, line, share: 0, peak: 0 };
    // One sample can be in the totals of several lines.
    const sum = costs.inclusive ? Math.max(bin.share, share) : bin.share + share;
    bins.set(index, share > bin.peak ? { index, line, share: sum, peak: share } : { ...bin, share: sum });
  }
  return [...bins.values()].sort((a, b) => a.index - b.index);
}

type HistogramProps = { all: LineCosts; lines: number; scroller: HTMLElement; onGo(line: number): void };

/** The whole file from left to right, a row for each event. A click or a drag scrolls the source there. */
export const Histogram = memo(function Histogram({ all, lines, scroller, onGo }: HistogramProps) {
  const rows = useMemo(
    () =>
      all.costs.columns
        .filter(({ ratio }) => ratio === null)
        .map((column) => ({ title: column.title, bins: binsOf(all, column, lines, BINS) })),
    [all, lines],
  );
  const [at, setAt] = useState(1);
  const [hint, setHint] = useState("");
  const slots = Math.min(BINS, lines);
  const go = (line: number) => {
    setAt(line);
    onGo(line);
  };

  const onPointer = (event: PointerEvent<HTMLElement>) => {
    const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
    const x = (event.clientX - left) / width;
    const row = rows[clamp(Math.floor(((event.clientY - top) / height) * rows.length), 0, rows.length - 1)];
    const isNear = ({ index }: Bin) => Math.abs((index + 0.5) / slots - x) <= 0.5 / slots + REACH / width;
    const [bin] = row?.bins.filter(isNear).sort((a, b) => b.share - a.share) ?? [];
    const line = bin?.line ?? clamp(Math.ceil(x * lines), 1, lines);
    setHint(bin ? `${percent(bin.share)} of ${row?.title} at line ${line}` : `Line ${line}`);
    if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
    if (event.buttons === 1) go(line);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const stops = rows[0]?.bins.map(({ line }) => line) ?? [];
    if (event.key === "ArrowRight") go(stops.find((line) => line > at) ?? at);
    else if (event.key === "ArrowLeft") go(stops.findLast((line) => line < at) ?? at);
    else return;
    event.preventDefault();
  };

  return (
    <div
      className="histogram"
      role="slider"
      aria-label="Cost across the file"
      aria-valuemin={1}
      aria-valuemax={lines}
      aria-valuenow={at}
      tabIndex={0}
      title={hint}
      onPointerDown={onPointer}
      onPointerMove={onPointer}
      onKeyDown={onKeyDown}
    >
      <InSight scroller={scroller} />
      {rows.map(({ title, bins }, i) => (
        <Bars key={i} title={rows.length > 1 ? title : ""} bins={bins} slots={slots} />
      ))}
    </div>
  );
});

const Bars = memo(function Bars({ title, bins, slots }: { title: string; bins: Bin[]; slots: number }) {
  const peak = Math.max(...bins.map(({ share }) => share));
  return (
    <div className="histogram-row">
      <small>{title}</small>
      {bins.map(({ index, share }) => (
        <span
          key={index}
          style={{
            left: `${(100 * index) / slots}%`,
            width: `${100 / slots}%`,
            height: `${(100 * share) / peak}%`,
            background: heat(level(share)),
          }}
        />
      ))}
    </div>
  );
});

function InSight({ scroller }: { scroller: HTMLElement }) {
  const [box, setBox] = useState({ left: "0", width: "0" });
  useEffect(() => {
    const measure = () => {
      const { scrollTop, clientHeight, scrollHeight } = scroller;
      const across = (pixels: number) => `${(100 * pixels) / (scrollHeight || 1)}%`;
      setBox({ left: across(scrollTop), width: across(clientHeight) });
    };
    const observer = new ResizeObserver(measure);
    for (const element of [scroller, ...scroller.children]) observer.observe(element);
    scroller.addEventListener("scroll", measure);
    return () => {
      observer.disconnect();
      scroller.removeEventListener("scroll", measure);
    };
  }, [scroller]);
  return <span className="histogram-sight" style={box} />;
}
