import { useCallback, useMemo } from "react";
import type { RankValuesAnswer, Spread } from "../../api/generated";
import { count } from "../../ui/format";
import type { Paint } from "../../ui/useCanvas";
import { MARGIN, Plot, paintGrid, scale, useRoom } from "./plot";
import type { Picking } from "./useRanks";
import { amount } from "./words";

type Props = { series: RankValuesAnswer; spread: Spread; sorted: boolean; picking: Picking };

/** The ranks that share a bar. `top` has the most, or is the first if all are missing. */
type Bar = { first: number; end: number; top: number; least: number; most: number; missing: number };

function barsOf(order: number[], values: (number | null)[], pixels: number): Bar[] {
  const bars = Math.min(order.length, Math.max(1, pixels));
  return Array.from({ length: bars }, (_, i) => {
    const [first, end] = [Math.floor((i * order.length) / bars), Math.floor(((i + 1) * order.length) / bars)];
    const bar = { first, end, top: order[first] ?? 0, least: Infinity, most: -Infinity, missing: 0 };
    for (const rank of order.slice(first, end)) {
      const value = values[rank] ?? null;
      if (value === null) bar.missing++;
      else bar.least = Math.min(bar.least, value);
      if (value !== null && value > bar.most) Object.assign(bar, { most: value, top: rank });
    }
    return bar;
  });
}

/** A bar for each rank. Where ranks share a pixel, it is solid up to their least and lighter up to their most. */
export function RankChart({ series, spread, sorted, picking: { picked, pick, hosts } }: Props) {
  const { values, unit, outliers, label } = series;
  const { box, room } = useRoom();
  const inner = Math.floor(room.width - MARGIN.left - MARGIN.right);
  const order = useMemo(() => {
    const ranks = values.map((_, rank) => rank);
    const valueAt = (rank: number) => values[rank] ?? -Number.MAX_VALUE;
    return sorted ? ranks.sort((a, b) => valueAt(b) - valueAt(a)) : ranks;
  }, [values, sorted]);
  const bars = useMemo(() => barsOf(order, values, inner), [order, values, inner]);
  const step = inner / bars.length;

  const paint: Paint = useCallback(
    (context, colour) => {
      const floor = room.height - MARGIN.bottom;
      const y = scale(Math.min(0, spread.least), Math.max(0, spread.most), floor, MARGIN.top);
      paintGrid(context, colour, y, room.width, (value) => amount(value, unit));
      const unusual = new Set(outliers);
      const [plain, accent, warning, error] = ["--bar", "--accent", "--heat-high", "--error"].map(colour);
      const width = step > 4 ? step - Math.ceil(step / 8) : step;
      bars.forEach((bar, i) => {
        const left = MARGIN.left + i * step + (step - width) / 2;
        const ranks = order.slice(bar.first, bar.end);
        const isPicked = ranks.some((rank) => picked.has(rank));
        if (bar.missing < ranks.length) {
          context.fillStyle = (isPicked ? accent : ranks.every((rank) => unusual.has(rank)) ? warning : plain) ?? "";
          context.globalAlpha = 0.5;
          context.fillRect(left, y(bar.least), width, y(bar.most) - y(bar.least));
          context.globalAlpha = 1;
          context.fillRect(left, y(0), width, y(bar.least) - y(0) || -1);
        }
        context.fillStyle = warning ?? "";
        for (const rank of ranks.length > 1 ? ranks : []) {
          if (unusual.has(rank)) context.fillRect(left - 0.5, y(values[rank] ?? 0) - 1, 2, 2);
        }
        context.textAlign = "center";
        context.fillStyle = error ?? "";
        if (bar.missing > 0) context.fillText(step > 50 ? "missing" : "×", left + width / 2, floor - 7);
      });
      context.strokeStyle = context.fillStyle = colour("--text-muted");
      context.setLineDash([4, 3]);
      context.moveTo(MARGIN.left, Math.round(y(spread.mean)) + 0.5);
      context.lineTo(MARGIN.left + inner, Math.round(y(spread.mean)) + 0.5);
      context.stroke();
      const x = scale(0, order.length, MARGIN.left, MARGIN.left + inner);
      if (sorted && step < 30) context.fillText("ranks, from most to least", MARGIN.left + inner / 2, floor + 12);
      else {
        for (const at of x.ticks(step < 30 ? 60 : 1).filter((it) => Number.isInteger(it) && it < order.length)) {
          context.fillText(count(order[at] ?? 0), x(at + 0.5), floor + 12);
        }
      }
    },
    [room, spread, values, unit, outliers, bars, order, picked, step, inner, sorted],
  );

  const indexAt = (x: number) => Math.floor((x - MARGIN.left) / step);
  const tooltip = ({ x }: { x: number }) => {
    const bar = bars[indexAt(x)];
    if (!bar) return null;
    const value = values[bar.top] ?? null;
    return (
      <>
        <strong>rank {bar.top}</strong> {value === null ? "is missing" : amount(value, unit)}
        <div className="muted">{hosts[bar.top]}</div>
        {bar.end - bar.first > 1 && (
          <div className="muted">
            the most of {count(bar.end - bar.first)} ranks here{bar.missing > 0 && `; ${count(bar.missing)} missing`}
          </div>
        )}
      </>
    );
  };
  return (
    <div className="ranks-plot" ref={box}>
      {inner > 0 && (
        <Plot
          columns
          label={`${label} by rank`}
          {...{ room, paint, tooltip }}
          onClick={({ x }, adding) => {
            const bar = bars[indexAt(x)];
            pick(bar ? [bar.top] : [], adding);
          }}
          onDrag={(from, to, adding) => {
            const taken = bars.slice(Math.max(0, indexAt(from.x)), Math.max(0, indexAt(to.x) + 1));
            pick(order.slice(taken[0]?.first ?? 0, taken.at(-1)?.end ?? 0), adding);
          }}
        />
      )}
    </div>
  );
}
