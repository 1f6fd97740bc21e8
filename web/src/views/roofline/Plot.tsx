import { useLayoutEffect, useRef, useState } from "react";
import type { Roofline, RooflineLoop } from "../../api/generated";
import { heat } from "../../ui/colours";
import { decimal, shortPlace } from "../../ui/format";
import { percent, placeOf, useSitePicking } from "../advice/useAdvice";
import { level } from "../cost/measures";
import { logScale, type Scale, tickText } from "./scales";

const MARGIN = { left: 48, right: 14, top: 10, bottom: 36 };
const NAMED_LOOPS = 6;

/** Fills its parent. */
export function Plot({ roofline }: { roofline: Roofline }) {
  const box = useRef<HTMLDivElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const { ceilings, loops } = roofline;
  const ridges = ceilings.levels.map(({ gigabytesPerSecond }) => ceilings.gigaflops / gigabytesPerSecond);
  const intensities = [...loops.map((loop) => loop.intensity), ...ridges.flatMap((it) => [it / 4, it * 2])];
  const rates = [ceilings.gigaflops, ceilings.scalarGigaflops / 8, ...loops.map((loop) => loop.gigaflops)];
  const x = logScale(intensities, MARGIN.left, width - MARGIN.right, 44);
  const y = logScale(rates, height - MARGIN.bottom, MARGIN.top, 22);
  return (
    <div ref={box} className="roofline-plot">
      {width > 0 && (
        <svg width={width} height={height} aria-label="Roofline plot">
          <Axes x={x} y={y} />
          <Roofs roofline={roofline} x={x} y={y} />
          {loops.map((loop, i) => (
            <Point key={JSON.stringify(loop.site)} loop={loop} named={i < NAMED_LOOPS} x={x} y={y} />
          ))}
        </svg>
      )}
    </div>
  );
}

type Scales = { x: Scale; y: Scale };

function Axes({ x, y }: Scales) {
  const [left, right, bottom, top] = [x.at(x.low), x.at(x.high), y.at(y.low), y.at(y.high)];
  return (
    <g className="roofline-axes">
      {x.ticks.map((tick) => (
        <g key={tick}>
          <path d={`M${x.at(tick)} ${top}V${bottom}`} />
          <text x={x.at(tick)} y={bottom + 14} textAnchor="middle">
            {tickText(tick)}
          </text>
        </g>
      ))}
      {y.ticks.map((tick) => (
        <g key={tick}>
          <path d={`M${left} ${y.at(tick)}H${right}`} />
          <text x={left - 6} y={y.at(tick) + 4} textAnchor="end">
            {tickText(tick)}
          </text>
        </g>
      ))}
      <text x={(left + right) / 2} y={bottom + 30} textAnchor="middle">
        Arithmetic intensity, FLOP/byte
      </text>
      <text transform={`translate(14 ${(top + bottom) / 2}) rotate(-90)`} textAnchor="middle">
        GFLOP/s on one core
      </text>
    </g>
  );
}

function Roofs({ roofline: { ceilings, loops }, x, y }: { roofline: Roofline } & Scales) {
  const fastest = Math.max(...ceilings.levels.map((it) => it.gigabytesPerSecond));
  const slope = (Math.atan2(y.at(2) - y.at(1), x.at(2) - x.at(1)) * 180) / Math.PI;
  const peaks: [string, number][] = [
    ["Vector peak", ceilings.gigaflops],
    ["Scalar peak", ceilings.scalarGigaflops],
  ];
  const isCrowdedAbove = (rate: number) =>
    loops.slice(0, NAMED_LOOPS).some(({ gigaflops }) => gigaflops >= rate && y.at(rate) - y.at(gigaflops) < 22);
  return (
    <g className="roofline-roofs">
      {ceilings.levels.map(({ name, gigabytesPerSecond: rate }) => {
        const [start, ridge] = [Math.max(x.low, y.low / rate), ceilings.gigaflops / rate];
        const [left, low] = [x.at(start), y.at(start * rate)];
        return (
          <g key={name}>
            <path d={`M${left} ${low}L${x.at(ridge)} ${y.at(ceilings.gigaflops)}`} />
            <text transform={`translate(${left} ${low}) rotate(${slope})`} x={10} y={-4}>
              {name} {decimal(rate)} GB/s
            </text>
          </g>
        );
      })}
      {peaks.map(([name, rate], i) => (
        <g key={name}>
          <path
            d={`M${x.at(Math.max(x.low, rate / fastest))} ${y.at(rate)}H${x.at(x.high)}`}
            strokeDasharray={i === 0 ? undefined : "4 3"}
          />
          <text x={x.at(x.high) - 4} y={y.at(rate) + (isCrowdedAbove(rate) ? 14 : -5)} textAnchor="end">
            {name} {decimal(rate)} GFLOP/s
          </text>
        </g>
      ))}
    </g>
  );
}

export function nameOf({ site }: RooflineLoop) {
  const place = placeOf(site);
  return place ? shortPlace(place) : (site.name ?? "");
}

function Point({ loop, named, x, y }: { loop: RooflineLoop; named: boolean } & Scales) {
  const { pick, isPicked } = useSitePicking();
  const [cx, cy, cached] = [x.at(loop.intensity), y.at(loop.gigaflops), y.at(Math.min(y.high, loop.cachedGigaflops))];
  const radius = 4 + 7 * Math.sqrt(loop.share);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the table below has the same for the keyboard
    <g className="roofline-point" data-selected={isPicked(loop.site)} onClick={() => pick(loop.site)}>
      <title>{`${nameOf(loop)} in ${loop.site.name}: ${percent(loop.share)} of the cost`}</title>
      {cy - cached > radius && <path d={`M${cx} ${cy}V${cached}m-4 0h8`} />}
      <circle cx={cx} cy={cy} r={radius} fill={heat(level(loop.share))} />
      {named && (
        <text x={cx + radius + 4} y={cy + 4}>
          {nameOf(loop)}
        </text>
      )}
    </g>
  );
}
