package dev.optweave.query.notes;

import dev.optweave.weave.notes.file.NotesFile;
import org.jspecify.annotations.Nullable;

/**
 * The notes file as a page must know it.
 *
 * @param stamp changes whenever the file does
 * @param problem why the file can't be read
 */
public record NotesState(String file, String stamp, @Nullable String problem) {
  public static NotesState of(NotesFile file) {
    NotesFile.Snapshot snapshot = file.read();
    return new NotesState(file.path().toString(), snapshot.stamp(), snapshot.problem());
  }
}
