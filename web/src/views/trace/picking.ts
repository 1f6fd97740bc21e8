import { ask } from "../../api/client";
import type { CodeLink, TraceEvent } from "../../api/generated";
import { useSelect } from "../../dock/viewContext";
import { notify, notifyFailure } from "../../state/notice";
import { type Picked, usePickedStore } from "../../state/picked";
import { narrow, useScope, useSelectionStore } from "../../state/selection";

/** Sets the one selection to what a link names, if that is in a binary that is here. */
export function useFollowLink(): (link: CodeLink | null) => void {
  const select = useSelect();
  return (link) => link?.focus && link.module !== null && select(link.focus, { module: link.module });
}

/**
 * Picks an event, and selects its code: its function if that is the program's own, and else the line that called it.
 * A wait is always about the line.
 */
export function usePick() {
  const { subject } = useScope();
  const follow = useFollowLink();
  const select = useSelect();
  return async (event: TraceEvent | null, approach: Picked["approach"], code: "function" | "line" = "function") => {
    usePickedStore.setState({ subject, event, approach });
    const picked = usePickedStore.getState();
    const told = event && (await ask("trace-event", { subject, event }).catch(notifyFailure));
    if (!told || usePickedStore.getState() !== picked) return;
    const links = code === "line" ? [told.caller, told.definition] : [told.definition, told.caller];
    const link = links.find((it) => it?.focus && it.place);
    if (link) follow(link);
    else if (useSelectionStore.getState().selection.focus !== null) select(null);
  };
}

/** Counts only these lanes, or all again if they were the only ones. Adding toggles them and keeps the others. */
export function pickLanes(keys: string[], adding = false) {
  const { lanes } = useSelectionStore.getState().scope;
  const others = lanes.filter((key) => !keys.includes(key));
  const had = lanes.length - others.length === keys.length;
  if (adding) narrow({ lanes: had ? others : [...others, ...keys] });
  else narrow({ lanes: had && others.length === 0 ? [] : keys });
}

/** Picks a function's longest call among those that count. All its calls then light up. */
export function usePickFunction() {
  const scope = useScope();
  const pick = usePick();
  return async (traced: number, { lanes = scope.lanes, site = -1 } = {}) => {
    const request = { scope: { ...scope, lanes }, function: traced, site };
    const found = await ask("longest-call", request).catch(notifyFailure);
    if (found?.event) pick(found.event, "show", site < 0 ? "function" : "line");
    else if (found) notify("Its calls were only counted, so the timeline has none of them.");
  };
}
