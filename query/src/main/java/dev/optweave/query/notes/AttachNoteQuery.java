package dev.optweave.query.notes;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.notes.Sites;
import dev.optweave.weave.notes.file.Contents;
import dev.optweave.weave.notes.file.Entry;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;

/** Moves a note or a renaming to the selection. */
public record AttachNoteQuery(Selection selection, String id) implements Query<NoteChange> {
  @Override
  public NoteChange answer(Workspace workspace) {
    Focus focus = selection.focus();
    if (focus == null) {
      throw new InputException("select what to attach it to");
    }
    Sites sites = workspace.notebook().sites(workspace.explore(selection.module()));
    return workspace.notebook().file().change(contents -> attach(contents, sites, focus));
  }

  private NoteChange attach(Contents contents, Sites sites, Focus focus) {
    Entry entry = contents.find(id);
    if (entry == null) {
      return new NoteChange("Someone deleted it meanwhile.", null);
    }
    contents.put(
        entry.moved(entry instanceof Entry.Note ? sites.of(focus) : sites.ofInstructions(focus)));
    return NoteChange.DONE;
  }
}
