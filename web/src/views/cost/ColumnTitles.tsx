import { EventChooser } from "./EventChooser";
import { bases, meaningOf } from "./events";
import type { Column } from "./measures";
import type { Costs } from "./useCosts";

/** The heads of the columns of cost, which open the chooser. */
export function ColumnTitles({ costs, instructions }: { costs: Costs; instructions?: boolean }) {
  return (
    <EventChooser costs={costs} className="cost-titles">
      {costs.columns.map((column, i) => (
        <ColumnTitle key={i} {...{ column, costs, instructions }} />
      ))}
    </EventChooser>
  );
}

/** Skid is flagged only beside instructions, where it misleads. */
export function ColumnTitle({ column, costs, instructions }: { column: Column; costs: Costs; instructions?: boolean }) {
  const basis = costs.events[column.event]?.basis ?? "precise";
  const flagged = basis === "simulated" || (instructions && basis === "sampled");
  const counted = costs.inclusive ? "total" : "self";
  const cut = column.ratio ? column.title.lastIndexOf("/") : undefined;
  return (
    <span
      className="cost-title"
      title={`${meaningOf(column.title) ?? column.title}, ${counted}: ${bases[basis].meaning}`}
    >
      <span className="clip">{column.title.slice(0, cut)}</span>
      <span className="clip cost-kind">
        {cut === undefined ? counted : `per ${column.title.slice(cut + 1)}`}
        {flagged && cut === undefined && <em> {basis === "simulated" ? "sim." : "skid"}</em>}
      </span>
    </span>
  );
}
