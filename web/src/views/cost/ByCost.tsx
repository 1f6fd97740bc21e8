import { EventChooser } from "./EventChooser";
import type { Costs } from "./useCosts";

type ByCostProps = { costs: Costs | null; pressed: boolean; onChange(pressed: boolean): void };

/** For the toolbar of a list that has an order of its own. */
export function ByCost({ costs, pressed, onChange }: ByCostProps) {
  return (
    costs && (
      <>
        <button
          type="button"
          className="quiet-button"
          title="List the costliest first"
          aria-pressed={pressed}
          onClick={() => onChange(!pressed)}
        >
          By cost
        </button>
        <EventChooser costs={costs} />
      </>
    )
  );
}
