import { create } from "zustand";
import type { Place } from "../api/generated";
import { useSettings } from "./settings";

/**
 * What the pointer is over: a source line, or an instruction or a transformed statement, which have their own line and
 * then their call sites, innermost first.
 */
export type Hover = { over: "line" | "instruction" | "statement"; places: Place[] } | null;

export const useHover = create<{ hover: Hover }>(() => ({ hover: null }));

export function preview(wanted: Hover) {
  const hover = useSettings.getState().syncHover ? wanted : null;
  if (JSON.stringify(hover) !== JSON.stringify(useHover.getState().hover)) useHover.setState({ hover });
}

export function toggleSyncHover() {
  preview(null);
  useSettings.setState(({ syncHover }) => ({ syncHover: !syncHover }));
}

const includes = (places: Place[], { file, line }: Place) =>
  places.some((place) => place.line === line && place.file === file);

/** Whether an instruction or a statement with these places is a counterpart of what the pointer is over. */
export function isCounterpart(hover: Hover, kind: "instruction" | "statement", places: Place[]): boolean {
  if (hover === null || hover.over === kind) return false;
  if (hover.over === "line") return hover.places.some((place) => includes(places, place));
  const [instruction, statement] = kind === "instruction" ? [places, hover.places] : [hover.places, places];
  // A GIMPLE statement has the call sites of every copy that it may belong to.
  return (
    instruction[0] !== undefined &&
    includes(statement.slice(0, 1), instruction[0]) &&
    instruction.every((place) => includes(statement, place))
  );
}
