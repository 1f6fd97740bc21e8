import type { Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Slice } from "../../state/slice";

/** A name in the text. Its column counts bytes from 1, as the compiler's do. */
export type Mention = Pick<Slice, "line" | "column" | "name">;

export function mentionAt({ state }: EditorView, position: number): Mention | null {
  const word = state.wordAt(position);
  if (word === null || /\d/.test(state.sliceDoc(word.from, word.from + 1))) return null;
  const line = state.doc.lineAt(word.from);
  const column = new TextEncoder().encode(state.sliceDoc(line.from, word.from)).length + 1;
  return { line: line.number, column, name: state.sliceDoc(word.from, word.to) };
}

export function sliceKeys(start: (mention: Mention, direction: Slice["direction"]) => void): Extension {
  const run = (direction: Slice["direction"]) => (view: EditorView) => {
    const mention = mentionAt(view, view.state.selection.main.head);
    if (mention !== null) start(mention, direction);
    return mention !== null;
  };
  return keymap.of([
    { key: "b", run: run("backward") },
    { key: "f", run: run("forward") },
  ]);
}
