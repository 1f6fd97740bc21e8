import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap, ViewPlugin } from "@codemirror/view";

export type LineEvents = { pick(first: number, last: number): void; hover(line: number | null): void };

/** Lines are picked through the editor's own text selection, so that dragging, Shift and copying work as usual. */
export function linePicking({ pick, hover }: LineEvents): Extension {
  const pickSelected = ({ state }: EditorView) => {
    const { from, to } = state.selection.main;
    pick(state.doc.lineAt(from).number, state.doc.lineAt(to).number);
    return true;
  };
  const pointer = ViewPlugin.define((view) => {
    const listeners = new AbortController();
    const { signal } = listeners;
    const startOfLineAt = ({ clientY }: MouseEvent) => view.lineBlockAtHeight(clientY - view.documentTop).from;
    let pressed: "text" | "gutter" | null = null;

    const press = (event: MouseEvent) => {
      const target = event.target as Element;
      if (event.button !== 0 || target.closest("button")) return;
      pressed = target.closest(".cm-gutters") ? "gutter" : target.closest(".cm-content") ? "text" : null;
      if (pressed !== "gutter") return;
      event.preventDefault();
      const head = startOfLineAt(event);
      view.dispatch({ selection: { anchor: event.shiftKey ? view.state.selection.main.anchor : head, head } });
      view.focus();
    };
    const drag = (event: MouseEvent) => {
      if (pressed !== "gutter") return;
      const selection = { anchor: view.state.selection.main.anchor, head: startOfLineAt(event) };
      view.dispatch({ selection, effects: EditorView.scrollIntoView(selection.head, { yMargin: 0 }) });
    };
    const release = () => {
      if (pressed !== null) pickSelected(view);
      pressed = null;
    };
    const move = (event: MouseEvent) => hover(view.state.doc.lineAt(startOfLineAt(event)).number);

    view.scrollDOM.addEventListener("mousedown", press, { signal, capture: true });
    view.scrollDOM.addEventListener("mousemove", move, { signal });
    view.scrollDOM.addEventListener("mouseleave", () => hover(null), { signal });
    addEventListener("mousemove", drag, { signal });
    addEventListener("mouseup", release, { signal });
    return { destroy: () => listeners.abort() };
  });
  return [pointer, Prec.high(keymap.of([{ key: "Enter", run: pickSelected, shift: pickSelected }]))];
}
