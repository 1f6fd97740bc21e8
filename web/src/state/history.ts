import { parseLayout } from "../dock/layout";
import { openingPreset } from "../dock/presets";
import { arrange, useLayout } from "../dock/store";
import { formatCity, parseCity, useCitySettings } from "./city";
import { firstTwo, useCompared } from "./compared";
import { notify } from "./notice";
import { currentSelection, sameFocus, sameScope, select, useSelectionStore } from "./selection";
import { useSlice } from "./slice";
import { formatLink, parseLink } from "./url";
import { useWorkspace } from "./workspace";

/** Entries of one arrangement share their layout: going back undoes a preset, but not a resized or opened panel. */
type EntryState = { arrangement: string };

/** A new entry keeps the browser busy, so it is made after the views have drawn, or before the user's next act. */
const ENTRY_DELAY_MS = 250;

let restoring = false;
let pending: { url: string; state: EntryState; timer: number } | null = null;

/** Keeps the selection and the layout in the address bar and the browser's history, in both directions. */
export function followHistory() {
  const linked = parseLink(location.hash).layout !== null;
  restore();
  useWorkspace.subscribe((_, before) => {
    if (linked || before.workspace !== null || openingPreset().layout === useLayout.getState().layout) return;
    withoutEntry(() => arrange(openingPreset().layout));
  });
  addEventListener("popstate", restore);
  for (const act of ["keydown", "pointerdown", "blur", "pagehide"]) addEventListener(act, addEntry, act !== "blur");
  useSelectionStore.subscribe(({ selection, scope }, before) => {
    const same = selection.module === before.selection.module && sameFocus(selection.focus, before.selection.focus);
    if (!same || !sameScope(scope, before.scope)) write(before.scope.subject !== null);
  });
  useSlice.subscribe((now, before) => now.slice !== before.slice && write(false));
  useCompared.subscribe(() => write(true));
  useCitySettings.subscribe(() => write(true));
  useLayout.subscribe((now, before) => {
    const replaced = now.arrangement !== before.arrangement;
    if (replaced || now.layout !== before.layout) write(replaced); // The dock also reports a click into another panel.
  });
}

/** Changes the selection without a new history entry, to correct a link. */
export function correctSelection(...change: Parameters<typeof select>) {
  withoutEntry(() => select(...change));
}

function withoutEntry(change: () => void) {
  restoring = true;
  change();
  restoring = false;
  write(false);
}

function restore() {
  dropEntry();
  const link = parseLink(location.hash);
  const entry: EntryState | null = history.state;
  const damaged = link.layout !== null && parseLayout(link.layout) === null;
  if (link.problem || damaged) notify(link.problem ?? "The link's layout is damaged and was ignored.");
  restoring = true;
  useCompared.setState(link.compared ?? firstTwo);
  useCitySettings.setState(parseCity(link.city));
  if (entry?.arrangement !== useLayout.getState().arrangement) {
    const layout = (damaged ? null : link.layout) ?? openingPreset().layout;
    useLayout.setState({ layout, arrangement: entry?.arrangement ?? String(Math.random()) });
  }
  restoring = false;
  const module = link.module ?? (link.scope.subject === null ? currentSelection().module : "");
  correctSelection({ ...link.scope, module, focus: link.focus });
  if (link.focus?.kind !== "slice") useSlice.setState({ slice: link.slice ?? null });
}

function write(push: boolean) {
  if (restoring) return;
  const { layout, arrangement } = useLayout.getState();
  const url = formatLink({
    ...currentSelection(),
    scope: useSelectionStore.getState().scope,
    layout,
    compared: useCompared.getState(),
    slice: useSlice.getState().slice ?? undefined,
    city: formatCity(useCitySettings.getState()),
  });
  addEntry();
  if (push) pending = { url, state: { arrangement }, timer: window.setTimeout(addEntry, ENTRY_DELAY_MS) };
  else history.replaceState({ arrangement }, "", url);
}

function addEntry() {
  if (pending !== null) history.pushState(pending.state, "", pending.url);
  dropEntry();
}

function dropEntry() {
  clearTimeout(pending?.timer);
  pending = null;
}
