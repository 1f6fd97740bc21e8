import { presets } from "../dock/presets";
import { activeView, arrange, closeView, cycleViews, openView, toggleMaximized } from "../dock/store";
import { showDialog } from "../state/dialog";
import { toggleSyncHover } from "../state/hover";
import { isMet } from "../state/needs";
import { notify } from "../state/notice";
import { popOut, poppedView } from "../state/popOut";
import { currentSelection, select } from "../state/selection";
import { themes, useSettings } from "../state/settings";
import { reloadFiles } from "../state/workspace";
import { pinSelection } from "../views/compare/actions";
import { addNote, renameRegister, undoDeletion } from "../views/notes/actions";
import { views } from "../views/registry";

/** `keys` are written as `chordOf` gives them; the first is the one shown. */
export type Command = { title: string; hint?: string; keys?: string[]; run(): void };

const withActiveView = (act: (id: string) => void) => () => {
  const id = activeView();
  if (id !== undefined) act(id);
};

function showSelectedName() {
  const { module, focus } = currentSelection();
  if (module === "") notify("Whole names are those of a binary, and none is open.");
  else if (focus === null) notify("Select a function, a loop or an inlined call first.");
  else showDialog({ kind: "name", focus });
}

function searchInView() {
  const view =
    document.activeElement?.closest("[data-view]") ?? document.querySelector(`[data-view="${activeView()}"]`);
  view?.querySelector<HTMLInputElement>("input[type=search]")?.select();
}

const toggleSyntax = () => useSettings.setState(({ syntax }) => ({ syntax: syntax === "att" ? "intel" : "att" }));

const everywhere = (): Command[] => [
  { title: "Find anything", keys: ["Ctrl+K", "Ctrl+P"], run: () => showDialog({ kind: "palette" }) },
  { title: "Switch module", keys: ["m"], run: () => showDialog({ kind: "modules" }) },
  { title: "Search in this view", keys: ["/"], run: searchInView },
  { title: "Clear the selection", keys: ["x"], run: () => select({ focus: null }) },
  { title: "Bring the selection into sight", keys: ["."], run: () => select({}) },
  { title: "Show the selection's whole name", keys: ["w"], run: showSelectedName },
  { title: "Add a note to the selection", keys: ["a"], run: addNote },
  { title: "Rename a register", keys: ["r"], run: () => renameRegister() },
  { title: "Undo deleting a note or renaming", keys: ["u"], run: undoDeletion },
  { title: "Switch between AT&T and Intel syntax", keys: ["i"], run: toggleSyntax },
  { title: `Switch hover synchronization ${useSettings.getState().syncHover ? "off" : "on"}`, run: toggleSyncHover },
  { title: "List the keys", keys: ["?"], run: () => showDialog({ kind: "keys" }) },
  { title: "Reload the files from disk", run: reloadFiles },
  ...themes.map((theme) => ({ title: `Theme: ${theme}`, run: () => useSettings.setState({ theme }) })),
];

const inMainWindow = (): Command[] => [
  ...presets
    .filter(({ needs }) => isMet(needs))
    .map(({ title, purpose, layout }, i) => ({
      title: `Preset: ${title}`,
      hint: purpose,
      keys: i < 9 ? [String(i + 1)] : [],
      run: () => arrange(layout),
    })),
  ...views.map(({ id, title, purpose }) => ({ title: `View: ${title}`, hint: purpose, run: () => openView(id) })),
  { title: "Pin the selection, to compare others with it", keys: ["c"], run: pinSelection },
  { title: "Go back", keys: ["["], run: () => history.back() },
  { title: "Go forward", keys: ["]"], run: () => history.forward() },
  { title: "Next view", keys: ["v", "F6"], run: () => cycleViews(1) },
  { title: "Previous view", keys: ["V", "Shift+F6"], run: () => cycleViews(-1) },
  { title: "Maximize or restore this view", keys: ["z"], run: toggleMaximized },
  { title: "Pop out this view", run: withActiveView(popOut) },
  { title: "Close this view", run: withActiveView(closeView) },
];

export const commands = (): Command[] => (poppedView === null ? [...inMainWindow(), ...everywhere()] : everywhere());

function chordOf(event: KeyboardEvent): string {
  // Many layouts need AltGr or Option for brackets, so Alt doesn't change a character's meaning.
  if ((event.ctrlKey || event.metaKey) && !event.altKey) return `Ctrl+${event.key.toUpperCase()}`;
  if (event.altKey && /^\w/.test(event.key)) return `Alt+${event.key}`;
  return event.shiftKey && event.key.length > 1 ? `Shift+${event.key}` : event.key;
}

/** Runs the command of a key that no view has claimed. */
export function runShortcut(event: KeyboardEvent) {
  const target = event.target as Element;
  if (event.defaultPrevented || target.closest("dialog")) return;
  const chord = chordOf(event);
  if (chord.length === 1 && target.closest("input, textarea, select")) return;
  const command = commands().find(({ keys }) => keys?.includes(chord));
  if (command === undefined) return;
  event.preventDefault();
  command.run();
}
