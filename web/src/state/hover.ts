import { create } from "zustand";
import type { Place } from "../api/generated";

/** What the pointer is over: a source line, or an instruction's line and then its call sites, innermost first. */
export type Hover = { over: "line" | "instruction"; places: Place[] } | null;

export const useHover = create<{ hover: Hover }>(() => ({ hover: null }));

export function preview(hover: Hover) {
  if (JSON.stringify(hover) !== JSON.stringify(useHover.getState().hover)) useHover.setState({ hover });
}
