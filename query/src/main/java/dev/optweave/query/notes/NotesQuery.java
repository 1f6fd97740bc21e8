package dev.optweave.query.notes;

import dev.optweave.core.InputException;
import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.notes.Attachment;
import dev.optweave.weave.notes.Notebook;
import dev.optweave.weave.notes.file.Entry;
import dev.optweave.weave.notes.file.NotesFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The notes and renamings of the notes file, each with its place in this build.
 *
 * @param module one archive member or library, in place of all that was opened
 * @param search words that the text or the place must hold
 */
public record NotesQuery(@Nullable String module, @Nullable String search)
    implements Query<NotesQuery.Notes> {

  public record Notes(String notesFile, List<SavedNote> notes) implements Listing<SavedNote> {
    @Override
    public List<SavedNote> rows() {
      return notes;
    }
  }

  /**
   * A note or a renaming. One that is not in this build has the place that it was saved with.
   *
   * @param text a note's text, or the name that a renaming gives
   * @param register null for a note
   */
  public record SavedNote(
      String id,
      String module,
      Attachment.Status status,
      String subject,
      @Nullable String file,
      @Nullable Integer line,
      @Nullable Integer lastLine,
      @Nullable String source,
      @Nullable String register,
      String text) {}

  @Override
  public Notes answer(Workspace workspace) {
    Notebook notebook = workspace.notebook();
    NotesFile.Snapshot snapshot = notebook.file().read();
    if (snapshot.problem() instanceof String problem) {
      throw new InputException(problem);
    }
    List<CodeModule> modules = workspace.modules(module);
    Words words = new Words(search);
    return new Notes(
        notebook.file().path().toString(),
        snapshot.entries().stream()
            .map(entry -> NoteRow.of(notebook.sites(moduleOf(entry, modules)), entry))
            .filter(row -> row.matches(words))
            .sorted(NoteRow.ORDER)
            .map(NotesQuery::saved)
            .toList());
  }

  private static CodeModule moduleOf(Entry entry, List<CodeModule> modules) {
    return modules.stream()
        .filter(it -> it.id().equals(entry.on().binary()))
        .findFirst()
        .orElse(modules.getFirst());
  }

  private static SavedNote saved(NoteRow row) {
    Place place = row.place();
    return new SavedNote(
        row.id(),
        row.binary(),
        row.status(),
        row.subject(),
        place == null ? null : place.file(),
        place == null ? null : place.line(),
        place == null ? null : row.lastLine(),
        row.source(),
        row.register(),
        row.text());
  }
}
