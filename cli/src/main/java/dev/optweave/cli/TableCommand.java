package dev.optweave.cli;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.query.Listing;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.Page;
import java.util.List;

/** A command whose answer is a list that can be sorted and cut. */
abstract class TableCommand<R, A extends Listing<R>> extends InputCommand<A> {
  static final int TABLE_ROWS = 30;

  abstract Table<R> table();

  /** For a command whose columns depend on the answer. */
  Table<R> table(A answer) {
    return table();
  }

  /** What the rows are, in the plural. */
  abstract String noun();

  /** Prints what people should know about the rows. */
  void showBelow(A answer, Terminal terminal) {}

  @Override
  final Page page(Arguments arguments) {
    return top(arguments, TABLE_ROWS);
  }

  /** The rows that --top and --sort ask for. Without --top, people get a few and programs all. */
  static Page top(Arguments arguments, int forPeople) {
    int usual = Format.of(arguments) == Format.TABLE ? forPeople : 0;
    int rows = arguments.number(Option.TOP, Integer.MAX_VALUE, usual);
    return new Page(0, rows == 0 ? Integer.MAX_VALUE : rows, arguments.value(Option.SORT));
  }

  @Override
  final void show(A answer, Page page, Terminal terminal) {
    print(answer, noun(), table(answer), page, terminal);
    showBelow(answer, terminal);
  }

  /** Prints a page of rows, and says how many there are in all. */
  static <R> void print(
      Listing<R> answer, String noun, Table<R> table, Page page, Terminal terminal) {
    List<R> rows = Document.rows(answer, page);
    if (rows.isEmpty()) {
      terminal.print("No " + noun + ".");
    } else {
      table.lines(rows, terminal.width()).forEach(terminal::print);
    }
    int total = answer.rows().size();
    if (rows.size() < total) {
      terminal.print(
          "%s of %s %s; --top 0 lists all."
              .formatted(Table.grouped(rows.size()), Table.grouped(total), noun));
    }
  }
}
