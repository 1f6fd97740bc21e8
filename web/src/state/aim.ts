import { create } from "zustand";
import type { Focus, Selection } from "../api/generated";
import { currentSelection, sameFocus } from "./selection";

/** What a click or Enter would select now. Views ask about it ahead, while the user has yet to act. */
export type Aim = { selection: Selection; origin: string | null };

/** A pointer that only passes over a row is gone by then. */
const RESTING_MS = 50;

export const useAim = create<{ aim: Aim | null }>(() => ({ aim: null }));

let latest: Omit<Aim, "selection"> & { focus: Focus | null } = { focus: null, origin: null };
let timer = 0;

/** With no focus, it takes back an aim that has not begun. One that has is kept, as its click may be under way. */
export function aimAt(focus: Focus | null, origin: string | null) {
  if (origin === latest.origin && sameFocus(focus, latest.focus)) return;
  latest = { focus, origin };
  clearTimeout(timer);
  if (focus === null) return;
  const begin = () => useAim.setState({ aim: { selection: { module: currentSelection().module, focus }, origin } });
  timer = window.setTimeout(begin, RESTING_MS);
}

/** Whether this is the selection of the latest aim, and has yet to be made. */
export const isAimedAt = (selection: Selection) =>
  selection === useAim.getState().aim?.selection && !sameFocus(selection.focus, currentSelection().focus);
