import type { KeyboardEvent, ReactNode } from "react";
import type { Focus, Gap } from "../../api/generated";
import { useSelect } from "../../dock/viewContext";
import { poppedView } from "../../state/poppedView";
import { sameFocus, useSelection } from "../../state/selection";
import { count } from "../../ui/format";

export function Figures({ figures }: { figures: [name: string, value: number][] }) {
  return (
    <dl className="overview-figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{count(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Gaps({ gaps }: { gaps: Gap[] }) {
  return gaps.map(({ what, remedy }) => (
    <div key={what} className="overview-gap">
      <strong>{what}</strong>
      <div>{remedy}</div>
    </div>
  ));
}

export function Warnings({ warnings }: { warnings: string[] }) {
  return (
    warnings.length > 0 && (
      <Section title="Warnings">
        {warnings.map((warning) => (
          <p key={warning} className="overview-warning">
            {warning}
          </p>
        ))}
      </Section>
    )
  );
}

type SectionProps = { title: string; note?: string; more?: { title: string; run(): void }; children: ReactNode };

export function Section({ title, note, more, children }: SectionProps) {
  return (
    <section>
      <div className="overview-heading">
        <h2>{title}</h2>
        <span className="grow muted">{note}</span>
        {more && poppedView === null && (
          <button type="button" className="link" onClick={more.run}>
            {more.title}
          </button>
        )}
      </div>
      {children}
    </section>
  );
}

type EntryProps = { focus: Focus | null; module?: string; children: ReactNode };

/** By default, the focus is in the module that is shown. */
export function Entry({ focus, module, children }: EntryProps) {
  const pick = useSelect();
  const selection = useSelection();
  const selected = focus !== null && sameFocus(selection.focus, focus);
  return (
    <button
      type="button"
      className="overview-entry"
      data-main
      aria-pressed={selected}
      onClick={() => pick(focus, { module: module ?? selection.module })}
      onKeyDown={stepBetweenEntries}
    >
      {children}
    </button>
  );
}

export function stepBetweenEntries(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const entries = [
    ...(event.currentTarget.closest(".overview")?.querySelectorAll<HTMLElement>(".overview-entry") ?? []),
  ];
  const next = step && entries[entries.indexOf(event.currentTarget) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
