package dev.optweave.query.notes;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.notes.file.Contents;
import dev.optweave.weave.notes.file.Entry;

/** Deletes a note or a renaming, unless its text is no longer the one that the user saw. */
public record DeleteNoteQuery(String id, String was) implements Query<NoteChange> {
  @Override
  public NoteChange answer(Workspace workspace) {
    return workspace.notebook().file().change(this::delete);
  }

  private NoteChange delete(Contents contents) {
    Entry entry = contents.find(id);
    if (entry == null) {
      return NoteChange.DONE;
    }
    return entry.text().equals(was)
        ? new NoteChange(null, contents.remove(id))
        : new NoteChange("Someone changed it meanwhile, so it was not deleted.", null);
  }
}
