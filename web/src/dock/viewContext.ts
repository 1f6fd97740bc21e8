import { createContext, useCallback, useContext, useLayoutEffect, useRef, useState } from "react";
import type { Focus, Scope, Selection } from "../api/generated";
import { aimAt } from "../state/aim";
import { select, useSelection, useSelectionStore } from "../state/selection";

export type ViewHandle = {
  id: string;
  /** In pixels; 0 while the view is hidden. */
  height(): number;
  /** Marks the view as unsettled until the returned function is called. */
  hold(): () => void;
  /** Shows an error above the view until the returned function is called. */
  complain(error: string): () => void;
};

export const ViewContext = createContext<ViewHandle | null>(null);

/** `useQuery` calls this itself. A view calls it for other work that it waits for, such as a graph's layout. */
export function useViewStatus(busy: boolean, error: string | null = null) {
  const view = useContext(ViewContext);
  useLayoutEffect(() => (busy ? view?.hold() : undefined), [view, busy]);
  useLayoutEffect(() => (error === null ? undefined : view?.complain(error)), [view, error]);
}

/** How a view selects. With the focus, it can change the module, the lanes or the time window. */
export function useSelect(): (focus: Focus | null, also?: Partial<Selection & Scope>) => void {
  const id = useContext(ViewContext)?.id ?? null;
  return useCallback((focus, also) => select({ ...also, focus }, id), [id]);
}

/** How a view tells what a click would select; null when the pointer has left. */
export function useAiming(): (focus: Focus | null) => void {
  const id = useContext(ViewContext)?.id ?? null;
  return useCallback((focus) => aimAt(focus, id), [id]);
}

/** Whether the current selection was made in this view. */
export function useIsOrigin(): boolean {
  const id = useContext(ViewContext)?.id;
  return useSelectionStore((state) => state.origin === id);
}

/** The latest selection that was made elsewhere. A view that filters by it stays still when the user clicks in it. */
export function useOutsideSelection(): Selection {
  const selection = useSelection();
  const isOrigin = useIsOrigin();
  const [outside, setOutside] = useState(selection);
  if (!isOrigin && outside !== selection) setOutside(selection);
  return isOrigin ? outside : selection;
}

/** Calls `reveal` once for each selection that was made elsewhere, as soon as `ready`, before the page is painted. */
export function useReveal(ready: boolean, reveal: () => void) {
  const serial = useSelectionStore((state) => state.serial);
  const isOrigin = useIsOrigin();
  const revealed = useRef<number | null>(null);
  useLayoutEffect(() => {
    if (!ready || revealed.current === serial) return;
    const justOpened = revealed.current === null;
    revealed.current = serial;
    if (justOpened || !isOrigin) reveal();
  });
}

/** The same for an action that only sets the caller's own state. It runs in the render, so the old place isn't drawn. */
export function useEarlyReveal(ready: boolean, reveal: () => void) {
  const serial = useSelectionStore((state) => state.serial);
  const isOrigin = useIsOrigin();
  const [revealed, setRevealed] = useState<number | null>(null);
  if (!ready || revealed === serial) return;
  setRevealed(serial);
  if (revealed === null || !isOrigin) reveal();
}
