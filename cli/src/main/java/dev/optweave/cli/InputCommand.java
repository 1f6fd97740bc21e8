package dev.optweave.cli;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.server.wire.Page;
import dev.optweave.weave.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A command that asks one query about its first operand, and prints the answer. */
abstract class InputCommand<A> implements Subcommand {
  static Usage inputUsage(String name, String operands, String help) {
    Set<Option> options =
        Set.of(
            Option.MODULE,
            Option.JSON,
            Option.CSV,
            Option.SOURCE_MAP,
            Option.SOURCE_ROOT,
            Option.DEBUG_DIR,
            Option.BINARY);
    return new Usage(name, operands, options, help);
  }

  abstract Query<A> query(Arguments arguments, Terminal terminal);

  /** Prints the answer for people to read. */
  abstract void show(A answer, Page page, Terminal terminal);

  Page page(Arguments arguments) {
    return Page.ALL;
  }

  Workspace open(List<Path> paths, Arguments arguments) {
    return Inputs.open(paths, arguments, null);
  }

  @Override
  public final void run(Arguments arguments, Terminal terminal) {
    Format format = Format.of(arguments);
    Page page = page(arguments);
    if (arguments.value(Option.NOTES) instanceof String notes && !Files.exists(Path.of(notes))) {
      throw new InputException(notes + ": no such file");
    }
    Workspace workspace = open(List.of(Path.of(arguments.operands().getFirst())), arguments);
    if (workspace.subject(null).isSource()) {
      workspace.subject(null).watchProgram(new SlowProgress(terminal));
    }
    A answer = query(arguments, terminal).answer(workspace);
    format.print(terminal, answer, page, workspace.warnings(), () -> show(answer, page, terminal));
  }
}
