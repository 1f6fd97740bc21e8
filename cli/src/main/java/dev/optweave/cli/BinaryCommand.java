package dev.optweave.cli;

import dev.optweave.query.Query;
import dev.optweave.server.wire.Page;
import dev.optweave.weave.Workspace;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that asks one query about one binary and prints the answer. */
abstract class BinaryCommand<A> implements Subcommand {
  @Parameters(
      index = "0",
      paramLabel = "BINARY",
      description = "An executable, shared library, object file or static archive.")
  Path binary = Path.of("");

  @Option(
      names = "--module",
      paramLabel = "NAME",
      order = 10,
      description = "Look at this archive member, or at this library that the binary loads.")
  @Nullable String module;

  @Mixin FormatOptions format = new FormatOptions();
  @Mixin SearchOptions search = new SearchOptions();

  abstract Query<A> query(Terminal terminal);

  /** Prints the answer for people to read. */
  abstract void show(A answer, Page page, Terminal terminal);

  Page page() {
    return Page.ALL;
  }

  @Override
  public final void run(Terminal terminal) {
    boolean forPeople = format.isForPeople();
    Page page = page();
    Workspace workspace = search.open(List.of(binary), null);
    A answer = query(terminal).answer(workspace);
    List<String> warnings = workspace.warnings();
    if (forPeople) {
      show(answer, page, terminal);
    } else {
      format.print(terminal, answer, page, warnings);
    }
    terminal.flush();
    warnings.forEach(warning -> terminal.say("warning: " + warning));
  }
}
