import { createContext, useContext } from "react";
import { create } from "zustand";
import type { Focus, Scope, Selection } from "../api/generated";
import { useWorkspace } from "./workspace";

export type SelectionState = {
  /** The module is "" until the workspace is known, and for a subject without binaries. */
  selection: Selection;
  /** The subject, and the lanes and time that are counted. It is apart so that views of code alone need not ask again. */
  scope: Scope;
  /** The view that the user selected in, which must not move. Null for the palette, history and links. */
  origin: string | null;
  /** Counts selections, also repeated ones, so that selecting the same thing again brings it back into sight. */
  serial: number;
};

export const wholeOf = (subject: string | null): Scope => ({ subject, lanes: [], window: null });

export const useSelectionStore = create<SelectionState>(() => ({
  selection: { module: "", focus: null },
  scope: wholeOf(null),
  origin: null,
  serial: 0,
}));

/** What the views of a rehearsal take for the selection. */
export const StagedSelection = createContext<Selection | null>(null);

export function useSelection(): Selection {
  const selection = useSelectionStore((state) => state.selection);
  return useContext(StagedSelection) ?? selection;
}

export const useScope = () => useSelectionStore((state) => state.scope);
export const useModule = () => useSelectionStore((state) => state.selection.module);
export const currentSelection = () => useSelectionStore.getState().selection;

/**
 * Changes the given parts and keeps the others; a module of another subject brings its subject along. Views call it
 * through `useSelect`, which names the origin.
 */
export function select(change: Partial<Selection & Scope>, origin: string | null = null) {
  const { selection, scope, serial } = useSelectionStore.getState();
  const { module = selection.module, focus = selection.focus, ...narrowing } = change;
  const owner = useWorkspace.getState().workspace?.modules.find(({ id }) => id === change.module)?.subject;
  const subject = change.subject ?? owner ?? scope.subject;
  const next = {
    ...(scope.subject === null || subject === scope.subject ? scope : wholeOf(subject)),
    ...narrowing,
    subject,
  };
  useSelectionStore.setState({
    selection: { module, focus },
    scope: sameScope(next, scope) ? scope : next,
    origin,
    serial: serial + 1,
  });
}

/** Changes what is counted. No view scrolls for it. */
export function narrow(change: Partial<Omit<Scope, "subject">>) {
  useSelectionStore.setState(({ scope }) => ({ scope: { ...scope, ...change } }));
}

export function selectSubject(subject: string) {
  const first = useWorkspace.getState().workspace?.modules.find((module) => module.subject === subject);
  select({ subject, module: first?.id ?? "", focus: null });
}

const sortedKeys = (_key: string, value: unknown) =>
  value !== null && typeof value === "object" && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

export const sameFocus = (a: Focus | null, b: Focus | null) =>
  a?.kind === b?.kind && JSON.stringify(a, sortedKeys) === JSON.stringify(b, sortedKeys);

export const sameScope = (a: Scope, b: Scope) => JSON.stringify(a, sortedKeys) === JSON.stringify(b, sortedKeys);

export const linesFocus = (file: string, first: number, last = first): Focus => ({ kind: "lines", file, first, last });

/** From one instruction's address to another's, both included. */
export const codeFocus = (first: string, last = first): Focus => ({ kind: "code", ranges: [{ first, last }] });
