import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef } from "react";
import { useSelectionStore } from "../state/selection";

type PaneProps = { name: string; className: string; children: ReactNode };

/** Rows that can be selected. It brings a selection that was made elsewhere into sight, and the arrow keys move it. */
export function Pane({ name, className, children }: PaneProps) {
  const pane = useRef<HTMLDivElement>(null);
  const serial = useSelectionStore((state) => state.serial);
  useLayoutEffect(() => {
    if (pane.current && useSelectionStore.getState().origin !== name) reveal(pane.current);
  }, [serial, name]);
  return (
    <div
      ref={pane}
      className={`share-pane ${className}`}
      role="listbox"
      aria-label={name}
      aria-multiselectable
      tabIndex={0}
      onKeyDown={step}
    >
      {children}
    </div>
  );
}

/** Of selected rows that lie far apart, it goes to the costliest. */
function reveal(pane: HTMLElement) {
  const rows = [...pane.querySelectorAll<HTMLElement>('[data-selected="whole"]')];
  const costOf = (row?: HTMLElement) => Number(row?.dataset.cost ?? 0);
  const main = rows.reduce((most, row) => (costOf(row) > costOf(most) ? row : most), rows[0]);
  if (!main) return;
  const { scrollTop, clientHeight } = pane;
  const inSight = (row: HTMLElement) =>
    row.offsetTop >= scrollTop + 24 && row.offsetTop + 20 <= scrollTop + clientHeight;
  if (costOf(main) > 0 ? inSight(main) : rows.some(inSight)) return;
  const first = rows.find((row) => main.offsetTop - row.offsetTop < clientHeight / 2) ?? main;
  pane.scrollTop = first.offsetTop - clientHeight / 4;
}

function step(event: KeyboardEvent<HTMLElement>) {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>("[data-selected]")];
  const next = rows[rows.findIndex((row) => row.dataset.selected === "whole") + by];
  next?.click();
  next?.scrollIntoView({ block: "nearest" });
}
