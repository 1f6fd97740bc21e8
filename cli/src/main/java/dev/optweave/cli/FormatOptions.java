package dev.optweave.cli;

import dev.optweave.cli.text.Csv;
import dev.optweave.core.InputException;
import dev.optweave.query.Listing;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.Page;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that ask for output that a program will read. */
final class FormatOptions {
  @Option(names = "--json", order = 30, description = "Print one JSON document.")
  boolean json;

  @Option(names = "--csv", order = 31, description = "Print CSV.")
  boolean csv;

  boolean isForPeople() {
    if (json && csv) {
      throw new InputException("--json and --csv exclude each other; give one of them");
    }
    return !json && !csv;
  }

  /** Prints the answer as JSON or CSV, whichever was asked for. */
  void print(Terminal terminal, Object answer, Page page, List<String> warnings) {
    if (json) {
      terminal.printJson(Document.of(answer, page, warnings));
    } else if (answer instanceof Listing<?> listing) {
      Csv.lines(Document.rowType(answer.getClass()), Document.rows(listing, page))
          .forEach(terminal::print);
    } else {
      Csv.lines(answer.getClass(), List.of(answer)).forEach(terminal::print);
    }
  }
}
