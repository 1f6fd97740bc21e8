import type { Quantity } from "../../api/generated";
import { count } from "../../ui/format";

/** A step of null shows all steps as small multiples. */
export type Choice = { quantity: Quantity; step: number | null; level: number };

const groups: Record<Quantity["source"], string> = {
  rank: "Measured on each rank",
  block: "Of each block",
  owner: "Partition",
  field: "Fields of the simulation",
};

type QuantityChoiceProps = { quantities: Quantity[]; leftOut: number; choice: Choice; onChange(choice: Choice): void };

export function QuantityChoice({ quantities, leftOut, choice, onChange }: QuantityChoiceProps) {
  const { quantity, step, level } = choice;
  return (
    <>
      <select
        aria-label="Colour by"
        className="mesh-choice"
        value={quantities.indexOf(quantity)}
        onChange={({ target }) =>
          onChange({ quantity: quantities[Number(target.value)] ?? quantity, step: 0, level: 0 })
        }
      >
        {Object.entries(groups).map(
          ([source, title]) =>
            quantities.some((it) => it.source === source) && (
              <optgroup key={source} label={title}>
                {quantities.map(
                  (it, index) =>
                    it.source === source && (
                      <option key={it.key} value={index}>
                        {it.label}
                      </option>
                    ),
                )}
                {source === "rank" && leftOut > 0 && (
                  <option disabled>and {count(leftOut)} more; choose those in the Timers view</option>
                )}
              </optgroup>
            ),
        )}
      </select>
      {quantity.steps.length > 1 && (
        <select
          aria-label="Time step"
          className="mesh-choice"
          value={step ?? ""}
          onChange={({ target }) => onChange({ ...choice, step: target.value === "" ? null : Number(target.value) })}
        >
          <option value="">All steps</option>
          {quantity.steps.map((label, index) => (
            <option key={index} value={index}>
              {label}
            </option>
          ))}
        </select>
      )}
      {quantity.levels > 1 && (
        <label className="muted">
          Level {level + 1}{" "}
          <input
            type="range"
            min={0}
            max={quantity.levels - 1}
            value={level}
            onChange={({ target }) => onChange({ ...choice, level: target.valueAsNumber })}
          />
        </label>
      )}
    </>
  );
}
