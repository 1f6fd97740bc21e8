import { create } from "zustand";
import { ask, refresh } from "../../api/client";
import type { NoteChange, NoteRow, Selection } from "../../api/generated";
import { notify, notifyFailure } from "../../state/notice";
import { currentSelection } from "../../state/selection";
import { useWorkspace } from "../../state/workspace";

export type Editor =
  | { kind: "note"; selection: Selection; note: NoteRow | null }
  | { kind: "rename"; selection: Selection; row: number | null }
  | { kind: "name"; selection: Selection; renaming: NoteRow };

type NotesState = {
  editor: Editor | null;
  /** What can be brought back, the latest last. */
  deleted: { note: NoteRow; undo: string }[];
};

export const useNotes = create<NotesState>(() => ({ editor: null, deleted: [] }));

export const closeEditor = () => useNotes.setState({ editor: null });

export function addNote() {
  const selection = currentSelection();
  if (selection.module === "") notify("Notes belong to a binary, and none is open.");
  else if (selection.focus === null) notify("Select a line, a loop, a function or some instructions first.");
  else useNotes.setState({ editor: { kind: "note", selection, note: null } });
}

/** Around the instruction in `row`, or else around the selection. */
export function renameRegister(row: number | null = null) {
  const selection = currentSelection();
  if (selection.focus === null && row === null) notify("Select an instruction, a range or a loop first.");
  else useNotes.setState({ editor: { kind: "rename", selection, row } });
}

export function edit(note: NoteRow) {
  const selection = { ...currentSelection(), focus: note.focus };
  useNotes.setState({
    editor: note.register === null ? { kind: "note", selection, note } : { kind: "name", selection, renaming: note },
  });
}

/** Shows the outcome of a write. */
export function written({ notice }: NoteChange) {
  notify(notice);
  refresh();
}

export function remove(note: NoteRow) {
  ask("delete-note", { id: note.id, was: note.text }).then((change) => {
    const { undo } = change;
    if (undo !== null) useNotes.setState(({ deleted }) => ({ deleted: [...deleted, { note, undo }] }));
    written(change);
  }, notifyFailure);
}

export function undoDeletion() {
  const last = useNotes.getState().deleted.at(-1);
  if (last === undefined) return notify("There is no deleted note to bring back.");
  ask("restore-note", { undo: last.undo }).then((change) => {
    useNotes.setState(({ deleted }) => ({ deleted: deleted.filter((other) => other !== last) }));
    written(change);
  }, notifyFailure);
}

export function attachToSelection({ id }: NoteRow) {
  ask("attach-note", { selection: currentSelection(), id }).then(written, notifyFailure);
}

/** Shows what other tabs, other servers and git did to the notes file. */
export function watchNotes() {
  useWorkspace.subscribe(({ workspace }, { workspace: before }) => {
    if (before !== null && JSON.stringify(workspace?.notes) !== JSON.stringify(before.notes)) refresh();
  });
}
