import { create } from "zustand";
import type { Compared } from "../api/generated";

export const firstTwo: Compared = { old: null, new: null, pinned: null };

/** Which two subjects are compared. While a selection is pinned, it is compared with the current one instead. */
export const useCompared = create<Compared>(() => firstTwo);
