import { create } from "zustand";
import type { Focus } from "../api/generated";
import { useSelectionStore } from "./selection";

export type Slice = Extract<Focus, { kind: "slice" }>;

/** The slice that is lit in the source. It outlasts its selection, so that its lines can be selected one by one. */
export const useSlice = create<{ slice: Slice | null }>(() => ({ slice: null }));

export const clearSlice = () => useSlice.setState({ slice: null });

useSelectionStore.subscribe(({ selection: { focus }, scope }, before) => {
  if (focus?.kind === "slice") useSlice.setState({ slice: focus });
  else if (before.scope.subject !== null && scope.subject !== before.scope.subject) clearSlice();
});
