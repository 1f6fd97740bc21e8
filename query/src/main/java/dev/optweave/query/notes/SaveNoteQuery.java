package dev.optweave.query.notes;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.notes.Sites;
import dev.optweave.weave.notes.file.Contents;
import dev.optweave.weave.notes.file.Entry;
import dev.optweave.weave.notes.file.Site;
import dev.optweave.weave.selection.Selection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds a note on the selection, or changes a note's text.
 *
 * @param selection for an edit, the note's place, in case it was deleted meanwhile
 * @param id null for a new note
 * @param was the text that the edit started from
 */
public record SaveNoteQuery(Selection selection, @Nullable String id, String was, String text)
    implements Query<NoteChange> {
  private static final int LONGEST = 20_000;

  @Override
  public NoteChange answer(Workspace workspace) {
    String typed = text.replace("\r\n", "\n").strip();
    if (typed.isEmpty() || typed.length() > LONGEST) {
      throw new InputException(
          "a note takes 1 to %d characters, not %d".formatted(LONGEST, typed.length()));
    }
    Sites sites = workspace.notebook().sites(workspace.explore(selection.module()));
    Site site = id == null ? site(sites) : null;
    return workspace
        .notebook()
        .file()
        .change(
            contents -> {
              if (site == null) {
                return edit(contents, sites, typed);
              }
              contents.put(new Entry.Note(Entry.newId(), typed, site));
              return NoteChange.DONE;
            });
  }

  private NoteChange edit(Contents contents, Sites sites, String typed) {
    String edited = Objects.requireNonNull(id);
    if (!(contents.find(edited) instanceof Entry.Note stored)) {
      contents.put(new Entry.Note(Entry.newId(), typed, site(sites)));
      return new NoteChange("Someone deleted this note meanwhile. Yours is saved anew.", null);
    } else if (typed.equals(was.strip())) {
      return NoteChange.DONE;
    } else if (stored.text().equals(was) || stored.text().equals(typed)) {
      contents.put(new Entry.Note(edited, typed, stored.on()));
      return NoteChange.DONE;
    }
    contents.put(new Entry.Note(edited, stored.text() + "\n\n" + typed, stored.on()));
    return new NoteChange("Someone changed this note meanwhile. It now holds both texts.", null);
  }

  private Site site(Sites sites) {
    if (selection.focus() == null) {
      throw new InputException(
          id == null
              ? "select what the note is about"
              : "this note was deleted meanwhile; copy your text into a new one");
    }
    return sites.of(selection.focus());
  }
}
