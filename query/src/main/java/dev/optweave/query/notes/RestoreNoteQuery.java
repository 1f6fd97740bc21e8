package dev.optweave.query.notes;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.notes.file.Contents;

/** Undoes a deletion. */
public record RestoreNoteQuery(String undo) implements Query<NoteChange> {
  @Override
  public NoteChange answer(Workspace workspace) {
    return workspace.notebook().file().change(this::restore);
  }

  private NoteChange restore(Contents contents) {
    contents.restore(undo);
    return NoteChange.DONE;
  }
}
