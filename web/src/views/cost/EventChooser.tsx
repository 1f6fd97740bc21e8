import { type ReactNode, type ToggleEvent, useId, useRef, useState } from "react";
import type { EventRow } from "../../api/generated";
import type { Measure } from "../../state/counting";
import { Segmented } from "../../ui/controls";
import { plural } from "../../ui/format";
import { Icon } from "../../ui/Icon";
import { HeatLegend } from "./cells";
import { bases, meaningOf } from "./events";
import { amount, columnOf, measureOf, sameMeasure } from "./measures";
import { type Costs, changeCounting } from "./useCosts";

const PANEL_WIDTH = 420;

type EventChooserProps = { costs: Costs; className?: string; children?: ReactNode };

/** A button that opens the choice of events and ratios, which holds for all views. */
export function EventChooser({ costs, className = "quiet-button cost-chooser", children }: EventChooserProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [open, setOpen] = useState(false);
  const place = ({ currentTarget: { style }, newState }: ToggleEvent<HTMLElement>) => {
    const { left = 0, top = 0, bottom = 0 } = button.current?.getBoundingClientRect() ?? {};
    const below = bottom < 0.6 * innerHeight;
    style.left = `${Math.max(4, Math.min(left, innerWidth - PANEL_WIDTH - 4))}px`;
    style.top = below ? `${bottom + 4}px` : "auto";
    style.bottom = below ? "auto" : `${innerHeight - top + 4}px`;
    style.maxHeight = `${(below ? innerHeight - bottom : top) - 12}px`;
    setOpen(newState === "open");
  };
  return (
    <>
      <button ref={button} type="button" className={className} title="Choose events" popoverTarget={id}>
        {children ?? (
          <>
            <span className="clip">{costs.lead.title}</span>
            {costs.events[costs.lead.event]?.basis === "simulated" && <span className="badge">simulated</span>}
            <Icon name="down" />
          </>
        )}
      </button>
      <div
        id={id}
        className="cost-panel"
        style={{ width: PANEL_WIDTH }}
        popover="auto"
        role="dialog"
        aria-label="Events"
        onBeforeToggle={place}
      >
        {open && <Choices costs={costs} />}
      </div>
    </>
  );
}

function Choices({ costs }: { costs: Costs }) {
  const { events, columns, lead } = costs;
  const chosen = columns.map(({ measure }) => measure);
  const isChosen = (measure: Measure) => chosen.some((other) => sameMeasure(other, measure));
  const without = (measure: Measure) => chosen.filter((other) => !sameMeasure(other, measure));
  const toggle = (measure: Measure) =>
    changeCounting({ measures: isChosen(measure) ? without(measure) : [...chosen, measure] });
  const isAlone = columns.filter(({ ratio }) => ratio === null).length === 1;
  const usual = costs.profile.ratios.map((ratio) => measureOf(ratio, events));
  const own = chosen.filter((it) => it.under.length > 0 && !usual.some((other) => sameMeasure(other, it)));
  return (
    <>
      <div className="cost-choice cost-choice-title">
        <span className="grow">Events</span>
        <span title="The event by which views sort and colour">Sort by</span>
      </div>
      {events.map((event, i) => {
        const measure = { over: [event.name], under: [] };
        return (
          <div key={i} className="cost-choice">
            <label className="grow" title={event.name}>
              <input
                type="checkbox"
                checked={isChosen(measure)}
                disabled={isAlone && isChosen(measure)}
                onChange={() => toggle(measure)}
              />
              <span className="clip">
                {event.name} <span className="muted">{meaningOf(event.name)}</span>
              </span>
            </label>
            <span className="number">
              {amount(event, event.total)}
              {event.basis !== "simulated" && ` in ${plural(event.samples, "sample")}`}
            </span>
            <span className="badge" title={bases[event.basis].meaning}>
              {bases[event.basis].flag}
            </span>
            <input
              type="radio"
              aria-label={`Sort by ${event.name}`}
              checked={lead.event === i}
              onChange={() => changeCounting({ measures: [measure, ...without(measure)] })}
            />
          </div>
        );
      })}
      {events.length > 1 && (
        <>
          <div className="cost-choice cost-choice-title">Ratios</div>
          {[...usual, ...own].map((measure) => (
            <label key={JSON.stringify(measure)} className="cost-choice">
              <input type="checkbox" checked={isChosen(measure)} onChange={() => toggle(measure)} />
              <span className="clip">{columnOf(measure, costs.profile)?.title}</span>
            </label>
          ))}
          <NewRatio events={events} onAdd={(measure) => isChosen(measure) || toggle(measure)} />
        </>
      )}
      <div className="cost-choice cost-choice-title">Figures</div>
      <div className="cost-choice">
        <SelfOrTotal costs={costs} />
        <Segmented
          label="Write costs as"
          value={costs.absolute ? "amounts" : "shares"}
          options={[
            ["shares", "Shares"],
            ["amounts", "Amounts"],
          ]}
          onChange={(form) => changeCounting({ absolute: form === "amounts" })}
        />
        <span className="grow" />
        <HeatLegend />
      </div>
      <p className="muted">
        Total adds what was inlined or called there
        {!costs.profile.hasCallers && "; this profile has no call stacks, so calls are left out"}. A bar's length
        compares with the costliest line of the file, or instruction of the function. A ratio with ~ rests on few
        samples.
      </p>
    </>
  );
}

function SelfOrTotal({ costs }: { costs: Costs }) {
  return (
    <Segmented
      label="Count"
      value={costs.inclusive ? "total" : "self"}
      options={[
        ["self", "Self"],
        ["total", "Total"],
      ]}
      onChange={(kind) => changeCounting({ inclusive: kind === "total" })}
    />
  );
}

function NewRatio({ events, onAdd }: { events: EventRow[]; onAdd(measure: Measure): void }) {
  const [ratio, setRatio] = useState({ event: events[1]?.name ?? "", per: events[0]?.name ?? "" });
  const choice = (part: "event" | "per", label: string) => (
    <select
      aria-label={label}
      value={ratio[part]}
      onChange={({ target }) => setRatio({ ...ratio, [part]: target.value })}
    >
      {events.map(({ name }, i) => (
        <option key={i}>{name}</option>
      ))}
    </select>
  );
  return (
    <div className="cost-choice">
      {choice("event", "Dividend")} / {choice("per", "Divisor")}
      <button
        type="button"
        className="button"
        disabled={ratio.event === ratio.per}
        onClick={() => onAdd({ over: [ratio.event], under: [ratio.per] })}
      >
        Add ratio
      </button>
    </div>
  );
}
