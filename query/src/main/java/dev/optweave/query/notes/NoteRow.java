package dev.optweave.query.notes;

import dev.optweave.query.words.Place;
import dev.optweave.query.words.Words;
import dev.optweave.weave.notes.Attachment;
import dev.optweave.weave.notes.Sites;
import dev.optweave.weave.notes.file.Entry;
import dev.optweave.weave.notes.file.Site;
import dev.optweave.weave.selection.Focus;
import java.util.Comparator;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A note or a renaming as the explorer shows it.
 *
 * @param text a note's text, or the name that a renaming gives
 * @param register null for a note
 * @param subject what it is attached to, or was; so are the place and its source text
 * @param focus null unless it is in this build
 */
public record NoteRow(
    String id,
    String text,
    @Nullable String register,
    String binary,
    Attachment.Status status,
    String subject,
    @Nullable Place place,
    int lastLine,
    @Nullable String source,
    @Nullable Focus focus) {

  /** Those that need attention come first, and those of other binaries last. */
  static final Comparator<NoteRow> ORDER =
      Comparator.comparing((NoteRow it) -> it.status != Attachment.Status.DETACHED)
          .thenComparing(it -> it.status == Attachment.Status.OTHER_BINARY)
          .thenComparing(NoteRow::binary)
          .thenComparing(it -> it.place == null ? "" : it.place.file())
          .thenComparingInt(it -> it.place == null ? 0 : it.place.line());

  static NoteRow of(Sites sites, Entry entry) {
    Site site = entry.on();
    Attachment attachment = sites.find(entry);
    Place place = Subjects.place(sites.module(), site, attachment);
    int lastLine =
        attachment.focus() == null && site.lastLine() != null
            ? site.lastLine().number()
            : attachment.lastLine();
    return new NoteRow(
        entry.id(),
        entry.text(),
        entry instanceof Entry.Renaming renaming ? renaming.register() : null,
        site.binary(),
        attachment.status(),
        Subjects.describe(sites.module(), site, attachment),
        place,
        place == null ? 0 : Math.max(place.line(), lastLine),
        Subjects.source(sites.module(), site, attachment),
        attachment.focus());
  }

  boolean matches(Words words) {
    String state = status == Attachment.Status.DETACHED ? "detached" : null;
    return words.match(
        Stream.of(text, register, subject, place == null ? null : place.brief(), source, state)
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" ")));
  }
}
