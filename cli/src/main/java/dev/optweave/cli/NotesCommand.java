package dev.optweave.cli;

import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.Query;
import dev.optweave.query.notes.NotesQuery;
import dev.optweave.query.notes.NotesQuery.Notes;
import dev.optweave.query.notes.NotesQuery.SavedNote;
import dev.optweave.server.wire.Json;
import dev.optweave.weave.notes.Attachment;

final class NotesCommand extends TableCommand<SavedNote, Notes> {
  @Override
  public Usage usage() {
    return inputUsage(
            "notes",
            "BINARY",
            """
        List the notes and renamed registers.
        They are written in the explorer. STATUS says how each was found in this build.

        optweave notes ./app
        optweave notes ./app --search detached
        optweave notes ./app --notes review.json --json
        """)
        .with(Option.SEARCH, Option.NOTES, Option.TOP, Option.SORT);
  }

  @Override
  Query<Notes> query(Arguments arguments, Terminal terminal) {
    return new NotesQuery(arguments.value(Option.MODULE), arguments.value(Option.SEARCH));
  }

  @Override
  String noun() {
    return "notes";
  }

  @Override
  Table<SavedNote> table() {
    return new Table<SavedNote>()
        .elastic("SOURCE", row -> row.file() == null ? "" : Cells.place(row.file(), row.line()))
        .elastic("ON", SavedNote::subject)
        .elastic("STATUS", NotesCommand::status)
        .elastic("NOTE", NotesCommand::text);
  }

  private static String status(SavedNote row) {
    return row.status() == Attachment.Status.OTHER_BINARY
        ? "of " + row.module()
        : Json.word(row.status());
  }

  private static String text(SavedNote row) {
    String text = row.text().replaceAll("\\s+", " ");
    return row.register() == null ? text : row.register() + ":=" + text;
  }
}
