import { create } from "zustand";
import type { TraceEvent } from "../api/generated";

export type Picked = {
  subject: string | null;
  event: TraceEvent | null;
  /** What a timeline does about it: nothing, pan to it, or also zoom in if it is too small to see. */
  approach: "stay" | "show" | "frame";
};

/** The one call or message of a trace that the user picked. Each pick is a new object, also of the same event. */
export const usePickedStore = create<Picked>(() => ({ subject: null, event: null, approach: "stay" }));

export const sameEvent = (a: TraceEvent | null | undefined, b: TraceEvent | null | undefined) =>
  a?.kind === b?.kind && a?.lane === b?.lane && a?.id === b?.id;

export const usePicked = (subject: string | null) =>
  usePickedStore((picked) => (picked.subject === subject ? picked.event : null));
