package dev.optweave.cli;

import dev.optweave.cli.text.Table;
import dev.optweave.core.InputException;
import dev.optweave.query.Listing;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.Page;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command whose answer is a list that can be sorted and cut. */
abstract class TableCommand<R, A extends Listing<R>> extends BinaryCommand<A> {
  private static final int TABLE_ROWS = 30;

  @Option(
      names = "--top",
      paramLabel = "N",
      order = 20,
      description = "Print the first N rows; 0 for all (default: 30 in a table, else all).")
  @Nullable Integer top;

  @Option(
      names = "--sort",
      paramLabel = "FIELD,...",
      order = 21,
      description =
          "Sort by fields of the JSON rows. Amounts come largest first, and text and lines"
              + " ascending, unless you add :asc or :desc.")
  @Nullable String sort;

  abstract Table<R> table();

  /** What the rows are, in the plural. */
  abstract String noun();

  @Override
  final Page page() {
    int rows = top != null ? top : format.isForPeople() ? TABLE_ROWS : 0;
    if (rows < 0) {
      throw new InputException("--top takes a number of rows, or 0 for all, not " + rows);
    }
    return new Page(0, rows == 0 ? Integer.MAX_VALUE : rows, sort);
  }

  @Override
  final void show(A answer, Page page, Terminal terminal) {
    List<R> rows = Document.rows(answer, page);
    if (rows.isEmpty()) {
      terminal.print("No " + noun() + ".");
      return;
    }
    table().lines(rows, terminal.width()).forEach(terminal::print);
    int total = answer.rows().size();
    if (rows.size() < total) {
      terminal.print(
          "%s of %s %s; --top 0 lists all."
              .formatted(Table.grouped(rows.size()), Table.grouped(total), noun()));
    }
  }
}
