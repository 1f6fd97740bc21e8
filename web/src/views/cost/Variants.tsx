import type { LoopReport, NestBox } from "../../api/generated";
import { heat } from "../../ui/colours";
import { Section } from "../report/facts";
import { CostCell } from "./cells";
import { figureOf, level, percent, weightOf } from "./measures";
import type { FunctionCosts } from "./useFunctionCosts";

type VariantsProps = { report: LoopReport; all: FunctionCosts | null; onPick(box: NestBox): void };

/** What an instance of a loop cost, and how that divides among its machine loops. */
export function Variants({ report, all, onPick }: VariantsProps) {
  const boxes = report.nest.filter(({ instance, loop }) => instance === report.loop.instance && loop !== null);
  if (all === null || boxes.length === 0) return null;
  const { costs, loops, instances, byLine } = all;
  const { event, title } = costs.lead;
  const spent = instances.get(boxes[0]?.loop ?? -1);
  const whole = weightOf(spent, event, true);
  if (whole === 0) {
    return (
      <Section title="Cost">
        <p className="muted">
          {byLine
            ? "Costs were recorded by line, and none is known to be this copy's."
            : `No sample of ${title} fell in this loop.`}
        </p>
      </Section>
    );
  }
  const outermost = Math.min(...boxes.map(({ depth }) => depth));
  const parts = boxes
    .filter(({ depth }) => depth === outermost)
    .map((box) => ({ box, share: weightOf(loops.get(box.loop ?? -1), event, true) / whole }));
  const inVectors = parts.reduce((sum, { box, share }) => sum + (box.vectorized ? share : 0), 0);
  const missed = !byLine && parts.some(({ box }) => box.vectorized) && inVectors < 0.5;
  const simulated = costs.events[event]?.basis === "simulated";
  const note = [simulated && "simulated", byLine && "inferred from the costs of lines"].filter(Boolean).join(", ");
  return (
    <Section title="Cost" note={note}>
      {missed && (
        <p className="loop-missed">
          Most of it runs scalar: the vector code has only {percent(inVectors)} of this loop's {title}.
        </p>
      )}
      <div className="loop-cost muted">
        <span className="grow" />
        <span title="Without the loops inside it and what it calls">self</span>
        <span title="With the loops inside it and what it calls">total</span>
      </div>
      {costs.columns.map((column, i) => (
        <div key={i} className="loop-cost">
          <span className="grow">
            <span className="clip">{column.title}</span>
            {figureOf(spent, column, { ...costs, inclusive: true }) === null && <span className="muted">none</span>}
          </span>
          <CostCell spent={spent} column={column} reading={{ ...costs, inclusive: false }} />
          <CostCell spent={spent} column={column} reading={{ ...costs, inclusive: true }} />
        </div>
      ))}
      {parts.length > 1 &&
        (byLine ? (
          <p className="muted">Its variants share their lines. Record with --dump-instr=yes to tell them apart.</p>
        ) : (
          parts.map(({ box, share }) => (
            <button
              key={box.loop}
              type="button"
              className="report-row report-entry loop-variant"
              title={`Of this loop's ${title}, in machine loop ${box.label}`}
              onClick={() => onPick(box)}
            >
              <span className="cost-bar">
                {share > 0 && <span style={{ width: `${100 * share}%`, background: heat(level(share)) }} />}
              </span>
              <span className="clip">
                <strong>{percent(share)}</strong> in the {box.role.toLowerCase()}
              </span>
              <span className="grow muted">
                <span className="clip">{box.shape}</span>
              </span>
            </button>
          ))
        ))}
    </Section>
  );
}
