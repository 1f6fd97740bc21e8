import type { Roofline, RooflineLoop } from "../../api/generated";
import { Empty } from "../../ui/controls";
import { bytes, decimal, plural } from "../../ui/format";
import { percent, useAdvice, useSitePicking } from "../advice/useAdvice";
import type { ViewDefinition } from "../registry";
import { nameOf, Plot } from "./Plot";
import "./roofline.css";

export const rooflineView: ViewDefinition = {
  id: "roofline",
  title: "Roofline",
  purpose: "Each hot loop's arithmetic intensity against the machine's measured bandwidth and peak",
  component: RooflineView,
  needs: "profile",
  beside: ["flame", "disassembly"],
};

function RooflineView() {
  const roofline = useAdvice(0)?.shown.roofline;
  if (roofline === undefined) return null;
  if (roofline === null) {
    return (
      <Empty title="The machine was not measured">
        A roofline needs a run folder, from: optweave record -o RUN -- COMMAND
      </Empty>
    );
  }
  return (
    <div className="roofline">
      <Plot roofline={roofline} />
      <div className="roofline-side">
        {roofline.loops.length > 0 && <Loops loops={roofline.loops} />}
        <Basis roofline={roofline} />
      </div>
    </div>
  );
}

function limitOf({ waitsForMemory, gigaflops, cachedGigaflops, level }: RooflineLoop) {
  if (waitsForMemory) return "memory";
  return gigaflops < cachedGigaflops ? `likely ${level}` : "instructions";
}

function Loops({ loops }: { loops: RooflineLoop[] }) {
  const { pick, isPicked } = useSitePicking();
  return (
    <table>
      <thead>
        <tr>
          <th>Loop</th>
          <th>Cost</th>
          <th>FLOP/B</th>
          <th>GFLOP/s</th>
          <th>Data</th>
          <th>Limit</th>
        </tr>
      </thead>
      <tbody>
        {loops.map((loop) => (
          <tr key={JSON.stringify(loop.site)} data-selected={isPicked(loop.site)}>
            <td>
              <button type="button" className="link" data-main onClick={() => pick(loop.site)}>
                {nameOf(loop)}
              </button>
            </td>
            <td>{percent(loop.share)}</td>
            <td>{decimal(loop.intensity, 2)}</td>
            <td>{decimal(loop.gigaflops, 2)}</td>
            <td title={`They fit in ${loop.level}`}>
              {loop.footprintBytes === null ? "unknown" : bytes(loop.footprintBytes)}
            </td>
            <td>{limitOf(loop)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Basis({ roofline: { peakBytes, unplacedLoops } }: { roofline: Roofline }) {
  const held = peakBytes === null ? "memory" : bytes(peakBytes);
  return (
    <dl>
      <dt>measured</dt>
      <dd>
        The roofs, on one core of the run's node, for doubles; and each loop's cost, which is its size and colour.
      </dd>
      <dt>inferred</dt>
      <dd>
        Intensity, from instructions and strides. Where the data lie, from the addresses at a loop's samples; if those
        are too few, from the {held} that the process held.
      </dd>
      <dt>estimated</dt>
      <dd>A loop's rate, as samples don't count iterations. A stalk reaches up to its rate with cache hits.</dd>
      {unplacedLoops > 0 && (
        <>
          <dt>left out</dt>
          <dd>
            {plural(unplacedLoops, "hot loop")} with calls, unknown strides, no floating-point work, or time outside the
            main body.
          </dd>
        </>
      )}
    </dl>
  );
}
