import { parseLayout } from "../dock/layout";
import { startPreset } from "../dock/presets";
import { useLayout } from "../dock/store";
import { notify } from "./notice";
import { currentSelection, sameFocus, select, useSelectionStore } from "./selection";
import { formatLink, parseLink } from "./url";

/** Entries of one arrangement share their layout: going back undoes a preset, but not a resized or opened panel. */
type EntryState = { arrangement: string };

let restoring = false;

/** Keeps the selection and the layout in the address bar and the browser's history, in both directions. */
export function followHistory() {
  restore();
  addEventListener("popstate", restore);
  useSelectionStore.subscribe(({ selection }, { selection: before }) => {
    const same = selection.module === before.module && sameFocus(selection.focus, before.focus);
    if (!same) write(before.module !== "");
  });
  useLayout.subscribe((now, before) => write(now.arrangement !== before.arrangement));
}

/** Changes the selection without a new history entry, to correct a link. */
export function correctSelection(...change: Parameters<typeof select>) {
  restoring = true;
  select(...change);
  restoring = false;
  write(false);
}

function restore() {
  const link = parseLink(location.hash);
  const entry: EntryState | null = history.state;
  const damaged = link.layout !== null && parseLayout(link.layout) === null;
  if (link.problem || damaged) notify(link.problem ?? "The link's layout is damaged and was ignored.");
  restoring = true;
  if (entry?.arrangement !== useLayout.getState().arrangement) {
    const layout = (damaged ? null : link.layout) ?? startPreset.layout;
    useLayout.setState({ layout, arrangement: entry?.arrangement ?? String(Math.random()) });
  }
  restoring = false;
  correctSelection({ module: link.module ?? currentSelection().module, focus: link.focus });
}

function write(push: boolean) {
  if (restoring) return;
  const { layout, arrangement } = useLayout.getState();
  const url = formatLink({ ...currentSelection(), layout });
  if (push) history.pushState({ arrangement }, "", url);
  else history.replaceState({ arrangement }, "", url);
}
