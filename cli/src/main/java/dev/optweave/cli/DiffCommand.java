package dev.optweave.cli;

import dev.optweave.cli.diff.DiffMarkdown;
import dev.optweave.cli.diff.DiffSarif;
import dev.optweave.cli.diff.DiffText;
import dev.optweave.cli.text.Csv;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.core.InputException;
import dev.optweave.core.Plural;
import dev.optweave.query.diff.Acceptances;
import dev.optweave.query.diff.Change;
import dev.optweave.query.diff.Diff;
import dev.optweave.query.diff.DiffQuery;
import dev.optweave.query.diff.DiffRow;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.Page;
import dev.optweave.weave.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

final class DiffCommand implements Subcommand {
  private static final int SHOWN_ROWS = 12;
  private static final int GATE_FAILED = 1;

  @Override
  public Usage usage() {
    return InputCommand.inputUsage(
            "diff",
            "OLD NEW",
            """
            Compare two builds or runs: which compiler decisions changed, and at what cost.
            With --fail-on it is a gate: it exits 1 if it fails, and 2 if it can't judge.
            A change is time, decisions (all that are lost, narrowed or added in a loop), or:
            """
                + changes()
                + """

                optweave diff old/app new/app
                optweave diff run-1 run-2                   ranked by measured cost
                optweave diff old/app new/app --fail-on decisions --markdown diff.md
                optweave diff old/app new/app --fail-on decisions --accept
                optweave diff run-1 run-2 --fail-on time --threshold time=3
                """)
        .with(
            Option.FUNCTION,
            Option.FILE,
            Option.ALL,
            Option.RECORDS,
            Option.CPU,
            Option.EVENT,
            Option.TOP,
            Option.SORT,
            Option.FAIL_ON,
            Option.THRESHOLD,
            Option.ACCEPTED,
            Option.ACCEPT,
            Option.MARKDOWN,
            Option.SARIF);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    Format format = Format.of(arguments);
    Page page = TableCommand.top(arguments, 0);
    int most = arguments.has(Option.TOP) ? page.limit() : SHOWN_ROWS;
    boolean isTaken = Outputs.takesStandardOutput(arguments, Option.MARKDOWN, Option.SARIF);
    Path file = acceptedFile(arguments);
    Acceptances accepted =
        arguments.has(Option.FAIL_ON) ? Acceptances.read(file) : Acceptances.none();
    Workspace workspace =
        Inputs.open(arguments.operands().stream().map(Path::of).toList(), arguments, null);
    Diff diff = query(arguments).answer(workspace, accepted);
    if (arguments.has(Option.ACCEPT)
        && diff.gate() instanceof Diff.Gate gate
        && gate.failures() > 0) {
      terminal.say(
          "%s: accepted %s; give each its reason, and commit the file"
              .formatted(file, Plural.of(accepted.saveRefused(), "change")));
      diff = query(arguments).answer(workspace, Acceptances.read(file));
    }
    Page order = new Page(0, Integer.MAX_VALUE, page.sort());
    Diff answer =
        diff.withRows(
            order.of(diff.loops(), DiffRow.class), order.of(diff.functions(), DiffRow.class));
    // A reader that leaves early, such as head, must not turn a failure into a pass.
    try {
      Outputs.write(
          arguments.value(Option.MARKDOWN), () -> DiffMarkdown.of(answer, most), terminal);
      Outputs.write(
          arguments.value(Option.SARIF),
          () -> DiffSarif.of(answer, Path.of("").toAbsolutePath(), Main.version()),
          terminal);
      if (!isTaken) {
        print(answer, format, page, most, workspace.warnings(), terminal);
      }
      terminal.flush();
    } catch (Terminal.Closed e) {
      if (!e.isBrokenPipe()) {
        throw e;
      }
      conclude(answer.gate());
      throw e;
    }
    workspace.warnings().forEach(terminal::warn);
    conclude(answer.gate());
  }

  private static void conclude(Diff.@Nullable Gate gate) {
    if (gate != null && gate.verdict() == Diff.Gate.Verdict.FAILED) {
      throw new Exit(GATE_FAILED);
    } else if (gate != null && gate.verdict() == Diff.Gate.Verdict.UNDECIDED) {
      throw new InputException("the gate can't judge: " + String.join("; ", gate.doubts()));
    }
  }

  private static void print(
      Diff diff, Format format, Page page, int most, List<String> warnings, Terminal terminal) {
    List<DiffRow> functions = page.of(diff.functions(), DiffRow.class);
    switch (format) {
      case TABLE -> DiffText.lines(diff, most, terminal.width()).forEach(terminal::print);
      case JSON ->
          terminal.printJson(Document.of(diff.withRows(diff.loops(), functions), page, warnings));
      case CSV ->
          Csv.lines(
                  DiffRow.class,
                  Stream.concat(Document.rows(diff, page).stream(), functions.stream()).toList())
              .forEach(terminal::print);
    }
  }

  private static DiffQuery query(Arguments arguments) {
    return new DiffQuery(
        null,
        null,
        arguments.value(Option.MODULE),
        arguments.value(Option.FUNCTION),
        arguments.value(Option.FILE),
        arguments.has(Option.ALL),
        arguments.value(Option.CPU),
        arguments.value(Option.EVENT),
        joined(arguments, Option.THRESHOLD),
        joined(arguments, Option.FAIL_ON));
  }

  private static @Nullable String joined(Arguments arguments, Option option) {
    return arguments.has(option) ? String.join(",", arguments.all(option)) : null;
  }

  private static Path acceptedFile(Arguments arguments) {
    if ((arguments.has(Option.ACCEPT) || arguments.has(Option.ACCEPTED))
        && !arguments.has(Option.FAIL_ON)) {
      throw arguments.error("--accept and --accepted need --fail-on");
    }
    Path file =
        Path.of(
            Objects.requireNonNullElse(arguments.value(Option.ACCEPTED), Acceptances.DEFAULT_NAME));
    if (arguments.has(Option.ACCEPTED) && !arguments.has(Option.ACCEPT) && !Files.exists(file)) {
      throw new InputException(file + ": no such file; --accept writes it");
    }
    return file;
  }

  /** Their words, in lines that the help can print. */
  private static String changes() {
    StringBuilder lines = new StringBuilder();
    String line = "";
    for (Change change : Change.values()) {
      if (line.length() + change.word().length() > 76) {
        lines.append(line.strip()).append('\n');
        line = "";
      }
      line += change.word() + " ";
    }
    return lines + line.strip() + "\n";
  }
}
