import { useWorkspace } from "../../state/workspace";
import { IconButton, Strip } from "../../ui/controls";
import { undoDeletion, useNotes } from "./actions";
import { NoteCard } from "./NoteCard";
import { NoteEditor } from "./NoteEditor";
import { NameEditor, RenameEditor } from "./RenameEditor";
import "./notes.css";

/** What notes show outside the views: a damaged file, the way to undo, the dialogs and the card. */
export function NoteOverlays() {
  const problem = useWorkspace((state) => state.workspace?.notes.problem);
  const editor = useNotes((state) => state.editor);
  const last = useNotes((state) => state.deleted.at(-1)?.note);
  return (
    <>
      {problem && <Strip tone="error">Notes can't be shown or saved, and their file is left as it is. {problem}</Strip>}
      {last && (
        <div className="note-undo" role="status">
          <span className="clip">Deleted “{last.text.replace(/\s+/g, " ")}”</span>
          <button type="button" className="button" onClick={undoDeletion}>
            Undo
          </button>
          <IconButton icon="close" label="Dismiss" onClick={() => useNotes.setState({ deleted: [] })} />
        </div>
      )}
      {editor?.kind === "note" && <NoteEditor {...editor} />}
      {editor?.kind === "rename" && <RenameEditor {...editor} />}
      {editor?.kind === "name" && <NameEditor {...editor} />}
      <NoteCard />
    </>
  );
}
