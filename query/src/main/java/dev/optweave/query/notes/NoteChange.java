package dev.optweave.query.notes;

import org.jspecify.annotations.Nullable;

/**
 * The outcome of a write.
 *
 * @param notice what the user should know, since someone else changed the same entry
 * @param undo after a deletion, what {@link RestoreNoteQuery} takes
 */
public record NoteChange(@Nullable String notice, @Nullable String undo) {
  static final NoteChange DONE = new NoteChange(null, null);
}
