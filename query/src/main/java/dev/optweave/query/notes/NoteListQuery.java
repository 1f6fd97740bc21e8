package dev.optweave.query.notes;

import dev.optweave.query.Query;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.notes.Attachment;
import dev.optweave.weave.notes.Sites;
import dev.optweave.weave.notes.file.Entry;
import java.util.List;

/** A page of the notes, or of the renamings. */
public record NoteListQuery(String module, boolean renamings, String search, int offset, int limit)
    implements Query<NoteListQuery.NoteListAnswer> {

  public record NoteListAnswer(int total, int detached, List<NoteRow> rows) {}

  @Override
  public NoteListAnswer answer(Workspace workspace) {
    Sites sites = workspace.notebook().sites(workspace.explore(module));
    Words words = new Words(search);
    List<NoteRow> rows =
        workspace.notebook().file().read().entries().stream()
            .filter(entry -> (entry instanceof Entry.Renaming) == renamings)
            .map(entry -> NoteRow.of(sites, entry))
            .filter(row -> row.matches(words))
            .sorted(NoteRow.ORDER)
            .toList();
    long detached = rows.stream().filter(row -> row.status() == Attachment.Status.DETACHED).count();
    Window page = Window.of(offset, limit, rows.size());
    return new NoteListAnswer(rows.size(), (int) detached, rows.subList(page.first(), page.end()));
  }
}
