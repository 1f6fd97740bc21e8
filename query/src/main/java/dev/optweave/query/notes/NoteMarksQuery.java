package dev.optweave.query.notes;

import dev.optweave.query.Query;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.notes.Sites;
import dev.optweave.weave.notes.file.Entry;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The notes on the lines of a source file or, without a file, on a page of instructions. */
public record NoteMarksQuery(String module, @Nullable String file, int offset, int limit)
    implements Query<NoteMarksQuery.NoteMarksAnswer> {
  private static final int MOST_MARKS = 2000;

  public record NoteMarksAnswer(List<NoteMark> marks) {}

  /** A note, and the line or the row of the instruction that it starts at. */
  public record NoteMark(int at, NoteRow note) {}

  @Override
  public NoteMarksAnswer answer(Workspace workspace) {
    Sites sites = workspace.notebook().sites(workspace.explore(module));
    return new NoteMarksAnswer(
        workspace.notebook().file().read().entries().stream()
            .filter(Entry.Note.class::isInstance)
            .map(Entry.Note.class::cast)
            .flatMap(
                note ->
                    places(sites, note).mapToObj(at -> new NoteMark(at, NoteRow.of(sites, note))))
            .limit(MOST_MARKS)
            .toList());
  }

  private IntStream places(Sites sites, Entry.Note note) {
    if (file == null) {
      Window page = Window.of(offset, limit, sites.module().instructions().size());
      return sites.startRows(note).filter(row -> row >= page.first() && row < page.end());
    }
    Place place = Place.of(sites.module(), sites.find(note).position());
    return place != null && place.file().equals(file)
        ? IntStream.of(place.line())
        : IntStream.empty();
  }
}
