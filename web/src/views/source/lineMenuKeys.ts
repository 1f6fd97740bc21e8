import type { Extension } from "@codemirror/state";
import { type EditorView, keymap, ViewPlugin } from "@codemirror/view";
import { type Mention, mentionAt } from "./mentions";

/** A line, any name that is meant on it, and the point of the window where its menu opens. */
export type MenuPlace = { line: number; mention: Mention | null; x: number; y: number };

/** Over selected text the browser's own menu stays, for copying; so it does with Shift. */
export function lineMenuKeys(open: (place: MenuPlace) => void): Extension {
  const atCaret = (view: EditorView) => {
    const { head } = view.state.selection.main;
    const { left = 0, bottom = 0 } = view.coordsAtPos(head) ?? {};
    open({ line: view.state.doc.lineAt(head).number, mention: mentionAt(view, head), x: left, y: bottom });
    return true;
  };
  const pointer = ViewPlugin.define((view) => {
    const listeners = new AbortController();
    const { signal } = listeners;
    let overSelection = false;
    // Some systems select the word under a right click, so look before they do.
    const press = ({ clientX: x, clientY: y }: MouseEvent) => {
      const { from, to } = view.state.selection.main;
      const at = view.posAtCoords({ x, y }) ?? from;
      overSelection = from < at && at < to;
    };
    const menu = (event: MouseEvent) => {
      if (event.shiftKey || overSelection) return;
      event.preventDefault();
      const { from } = view.lineBlockAtHeight(event.clientY - view.documentTop);
      const mention = mentionAt(view, view.posAtCoords({ x: event.clientX, y: event.clientY }) ?? from);
      open({ line: view.state.doc.lineAt(from).number, mention, x: event.clientX, y: event.clientY });
    };
    view.scrollDOM.addEventListener("mousedown", press, { signal, capture: true });
    view.scrollDOM.addEventListener("contextmenu", menu, { signal });
    return { destroy: () => listeners.abort() };
  });
  return [pointer, keymap.of(["Shift-F10", "ContextMenu"].map((key) => ({ key, run: atCaret })))];
}
