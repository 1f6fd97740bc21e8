import type { LoopEstimate, LoopReport } from "../../api/generated";
import { sameFocus, useSelection } from "../../state/selection";
import { decimal } from "../../ui/format";
import { Section } from "./facts";
import type { Estimates } from "./useEstimates";

const defaults = { chosen: "", "compiled-for": "compiled for", host: "this machine", common: "a common CPU" };

/** For the selected machine loop of the instance, or else for its main one. */
export function Estimate({ report, estimates }: { report: LoopReport; estimates: Estimates }) {
  const { focus } = useSelection();
  const own = report.nest.filter(({ instance }) => instance === report.loop.instance);
  const box = own.find((box) => sameFocus(box.focus, focus)) ?? own.find(({ main }) => main);
  if (box === undefined || box.loop === null) return null;
  const row = estimates.byLoop.get(box.loop);
  const byDefault = row?.cpu && estimates.cpu === null ? `${row.cpu.name} (${defaults[row.cpu.basis]})` : "Default";
  const chooser = estimates.cpus.length > 0 && (
    <select
      className="report-choice"
      aria-label="CPU"
      value={estimates.cpu ?? ""}
      onChange={({ target }) => estimates.choose(target.value || null)}
    >
      <option value="">{byDefault}</option>
      {estimates.cpus.map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
  return (
    <Section
      title="Estimate"
      note={
        <>
          <span className="grow">{box.role.toLowerCase()}</span>
          {chooser}
        </>
      }
    >
      <div className="report-estimate" aria-busy={!row && !estimates.error}>
        {row ? <Figures row={row} /> : <p className="muted">{estimates.error ?? "Running llvm-mca…"}</p>}
      </div>
    </Section>
  );
}

export function Figures({ row: { estimate, problem } }: { row: LoopEstimate }) {
  if (estimate === null) return <p className="muted">No estimate: {problem}.</p>;
  const { cyclesPerTrip, cyclesPerIteration: each, flopsPerTrip, shareOfPeak, limit, caveats } = estimate;
  const figures = {
    "cycles a trip": decimal(cyclesPerTrip),
    "a source iteration": each !== null && each < cyclesPerTrip && decimal(each),
    "flops a trip": flopsPerTrip > 0 && decimal(flopsPerTrip),
    "of peak flops": shareOfPeak !== null && `${decimal(100 * shareOfPeak, 2)}%`,
  };
  return (
    <>
      <dl className="report-figures">
        {Object.entries(figures).map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      <p>Limited by {limit}.</p>
      <p className="muted">
        {["Simulated by llvm-mca, assuming that every load hits the cache.", ...caveats].join(" ")}
      </p>
    </>
  );
}
