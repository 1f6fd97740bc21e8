package dev.optweave.cli;

import dev.optweave.cli.text.Csv;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.query.Listing;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.Page;
import java.util.List;

/** How an answer is printed. Each command lays out its own table; the others suit any answer. */
enum Format {
  TABLE,
  JSON,
  CSV;

  static Format of(Arguments arguments) {
    if (arguments.has(Option.JSON) && arguments.has(Option.CSV)) {
      throw arguments.error("--json and --csv exclude each other");
    }
    return arguments.has(Option.JSON) ? JSON : arguments.has(Option.CSV) ? CSV : TABLE;
  }

  void print(Terminal terminal, Object answer, Page page, List<String> warnings, Runnable table) {
    switch (this) {
      case TABLE -> table.run();
      case JSON -> terminal.printJson(Document.of(answer, page, warnings));
      case CSV ->
          (answer instanceof Listing<?> listing
                  ? Csv.lines(Document.rowType(answer.getClass()), Document.rows(listing, page))
                  : Csv.lines(Document.fields(answer)))
              .forEach(terminal::print);
    }
    terminal.flush();
    warnings.forEach(terminal::warn);
  }
}
