import { type ReactNode, useState } from "react";
import { IconButton } from "../controls";
import { count } from "../format";

/** State that starts afresh whenever `scope` changes. */
export function useScopedState<T>(scope: unknown, initial: T): [T, (value: T) => void] {
  const key = JSON.stringify(scope);
  const [state, setState] = useState({ key, value: initial });
  if (state.key !== key) setState({ key, value: initial });
  return [state.key === key ? state.value : initial, (value) => setState({ key, value })];
}

type StepperProps = { step: number; functions: number; onStep(step: number): void };

/** Steps through the functions of a selection that has several. */
export function FunctionStepper({ step, functions, onStep }: StepperProps) {
  if (functions < 2) return null;
  return (
    <span className="graph-stepper" title="The selection has code in several functions">
      <IconButton icon="left" label="Previous function" onClick={() => onStep(step - 1)} />
      {count((((step % functions) + functions) % functions) + 1)} of {count(functions)}
      <IconButton icon="right" label="Next function" onClick={() => onStep(step + 1)} />
    </span>
  );
}

type LegendProps = { entries: { style: string; text: string }[]; children?: ReactNode };

/** The foot of a graph: what it leaves out, and its kinds of edge by their class names. */
export function Legend({ entries, children }: LegendProps) {
  return (
    <div className="graph-legend">
      <span className="graph-account" role="status">
        {children}
      </span>
      {entries.map(({ style, text }) => (
        <span key={text}>
          <svg width="20" height="8" aria-hidden="true" className={`edge ${style}`}>
            <path d="M0 4h20" />
          </svg>
          {text}
        </span>
      ))}
    </div>
  );
}
