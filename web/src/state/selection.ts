import { create } from "zustand";
import type { Focus, Selection } from "../api/generated";

export type SelectionState = {
  /** The module is "" until the workspace is known. */
  selection: Selection;
  /** The view that the user selected in, which must not move. Null for the palette, history and links. */
  origin: string | null;
  /** Counts selections, also repeated ones, so that selecting the same thing again brings it back into sight. */
  serial: number;
};

export const useSelectionStore = create<SelectionState>(() => ({
  selection: { module: "", focus: null },
  origin: null,
  serial: 0,
}));

export const useSelection = () => useSelectionStore((state) => state.selection);
export const useModule = () => useSelectionStore((state) => state.selection.module);
export const currentSelection = () => useSelectionStore.getState().selection;

/** Changes the given parts and keeps the others. Views call it through `useSelect`, which names the origin. */
export function select(change: Partial<Selection>, origin: string | null = null) {
  useSelectionStore.setState(({ selection, serial }) => ({
    selection: { ...selection, ...change },
    origin,
    serial: serial + 1,
  }));
}

const sortedKeys = (_key: string, value: unknown) =>
  value !== null && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

export const sameFocus = (a: Focus | null, b: Focus | null) =>
  a?.kind === b?.kind && JSON.stringify(a, sortedKeys) === JSON.stringify(b, sortedKeys);

export const linesFocus = (file: string, first: number, last = first): Focus => ({ kind: "lines", file, first, last });

/** From one instruction's address to another's, both included. */
export const codeFocus = (first: string, last = first): Focus => ({ kind: "code", ranges: [{ first, last }] });
