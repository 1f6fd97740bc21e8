import { useCallback, useMemo } from "react";
import type { RankValuesAnswer } from "../../api/generated";
import type { Point } from "../../ui/graph/camera";
import type { Paint } from "../../ui/useCanvas";
import { MARGIN, Plot, paintGrid, scale, useRoom } from "./plot";
import type { Picking } from "./useRanks";
import { amount } from "./words";

const REACH_PIXELS = 10;
/** More dots than this become small squares, which are quicker to draw. */
const MANY = 3000;

function padded({ spread }: RankValuesAnswer, from: number, to: number) {
  const { least = 0, most = 0 } = spread ?? {};
  const pad = 0.06 * (most - least);
  return scale(least - pad, most + pad, from, to);
}

/** The least-squares line through some points. */
function fit(points: Point[]): (x: number) => number {
  const mean = (of: (point: Point) => number) => points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [midX, midY] = [mean(({ x }) => x), mean(({ y }) => y)];
  const slope = mean(({ x, y }) => (x - midX) * (y - midY)) / mean(({ x }) => (x - midX) ** 2);
  return (x) => midY + slope * (x - midX);
}

/** A dot for each rank that has both values. */
export function Scatter({ across, up, picking }: { across: RankValuesAnswer; up: RankValuesAnswer; picking: Picking }) {
  const { picked, pick } = picking;
  const { box, room } = useRoom();
  const { x, y, dots } = useMemo(() => {
    const x = padded(across, MARGIN.left, room.width - MARGIN.right);
    const y = padded(up, room.height - MARGIN.bottom, MARGIN.top);
    const dots = across.values.flatMap((value, rank) => {
      const other = up.values[rank] ?? null;
      return value === null || other === null ? [] : [{ rank, x: x(value), y: y(other) }];
    });
    return { x, y, dots };
  }, [across, up, room]);

  const paint: Paint = useCallback(
    (context, colour) => {
      paintGrid(context, colour, y, room.width, (value) => amount(value, up.unit));
      context.textAlign = "center";
      context.fillStyle = context.strokeStyle = colour("--text-muted");
      for (const value of x.ticks(56)) context.fillText(amount(value, across.unit), x(value), room.height - 10);
      const [line, right] = [fit(dots), room.width - MARGIN.right];
      const frame = new Path2D();
      frame.rect(MARGIN.left, 0, right - MARGIN.left, room.height - MARGIN.bottom);
      context.clip(frame);
      context.setLineDash([4, 3]);
      context.moveTo(MARGIN.left, line(MARGIN.left));
      context.lineTo(right, line(right));
      context.stroke();
      const draw = (some: Point[], variable: string, alpha: number, radius: number) => {
        context.fillStyle = colour(variable);
        context.globalAlpha = alpha;
        for (const dot of some) {
          if (some.length > MANY) context.fillRect(dot.x - 1, dot.y - 1, 2, 2);
          else {
            context.beginPath();
            context.arc(dot.x, dot.y, radius, 0, 2 * Math.PI);
            context.fill();
          }
        }
      };
      draw(dots, "--text-muted", dots.length > MANY ? 0.25 : 0.65, dots.length > 64 ? 2.5 : 3.5);
      draw(
        dots.filter(({ rank }) => picked.has(rank)),
        "--accent",
        1,
        4.5,
      );
    },
    [x, y, dots, room, picked, across.unit, up.unit],
  );

  const nearest = (at: Point) => {
    let best: { rank: number | undefined; distance: number } = { rank: undefined, distance: REACH_PIXELS ** 2 };
    for (const dot of dots) {
      const distance = (dot.x - at.x) ** 2 + (dot.y - at.y) ** 2;
      if (distance < best.distance) best = { rank: dot.rank, distance };
    }
    return best.rank;
  };
  const tooltip = (at: Point) => {
    const rank = nearest(at);
    if (rank === undefined) return null;
    return (
      <>
        <strong>rank {rank}</strong>
        <div>{[across, up].map(({ values, unit }) => amount(values[rank] ?? 0, unit)).join(" → ")}</div>
      </>
    );
  };
  return (
    <div className="ranks-plot" ref={box}>
      {room.width > MARGIN.left + MARGIN.right && (
        <Plot
          label={`${up.label} against ${across.label}`}
          {...{ room, paint, tooltip }}
          onClick={(at, adding) => {
            const rank = nearest(at);
            pick(rank === undefined ? [] : [rank], adding);
          }}
          onDrag={(from, to, adding) => {
            const inside = dots.filter((dot) => dot.x >= from.x && dot.x <= to.x && dot.y >= from.y && dot.y <= to.y);
            pick(
              inside.map(({ rank }) => rank),
              adding,
            );
          }}
        />
      )}
    </div>
  );
}
