package dev.optweave.cli;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.core.AtomicFile;
import dev.optweave.core.Plural;
import dev.optweave.query.share.ShareQuery;
import dev.optweave.query.share.SharedReport;
import dev.optweave.query.share.SharedReport.FileState;
import dev.optweave.query.share.SharedReport.Source;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

final class ReportCommand implements Subcommand {
  private static final int USUAL_FUNCTIONS = 12;

  @Override
  public Usage usage() {
    return new Usage(
        "report",
        "PATH",
        Set.of(
            Option.OUTPUT,
            Option.FUNCTION,
            Option.FILE,
            Option.NO_SOURCE,
            Option.FUNCTIONS,
            Option.EVENT,
            Option.LANES,
            Option.WINDOW,
            Option.SOURCE_MAP,
            Option.SOURCE_ROOT,
            Option.DEBUG_DIR,
            Option.RECORDS,
            Option.BINARY),
        """
        Write one HTML file for a colleague who has no Optweave.
        It holds the overview and the advice, and the source, assembly, remarks and cost
        of the hot functions, linked. It embeds the source lines of those functions, and
        says which. --file limits that to some files; it and --function are repeatable.

        optweave report run -o run.html
        optweave report ./app --function solve --function assemble -o app.html
        optweave report run --file src/kernels -o run.html
        optweave report run --no-source -o run.html
        """);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    Path input = Path.of(arguments.operands().getFirst());
    Path output = Outputs.file(arguments, "report");
    Outputs.requireOther(output, input);
    if (arguments.has(Option.NO_SOURCE) && arguments.has(Option.FILE)) {
      throw arguments.error("--no-source and --file exclude each other");
    }
    int usual =
        Math.clamp(
            arguments.all(Option.FUNCTION).size(), USUAL_FUNCTIONS, ShareQuery.MOST_FUNCTIONS);
    ShareQuery query =
        new ShareQuery(
            Scope.parse(null, arguments.value(Option.LANES), arguments.value(Option.WINDOW)),
            arguments.all(Option.EVENT).stream().findFirst().orElse(null),
            arguments.all(Option.FUNCTION),
            !arguments.has(Option.NO_SOURCE),
            arguments.all(Option.FILE),
            arguments.number(Option.FUNCTIONS, ShareQuery.MOST_FUNCTIONS, usual));
    Workspace workspace = Inputs.open(List.of(input), arguments, null);
    ReportPage page = new ReportPage(Serving.page());
    SharedReport report = query.answer(workspace);
    byte[] html = page.html(report);
    AtomicFile.write(output, out -> out.write(html));
    terminal.say(
        "wrote %s (%s KiB), with the advice and %s"
            .formatted(
                output,
                Table.grouped(html.length >> 10),
                Plural.of(report.functions().size(), "function")));
    tellSources(report, terminal);
    report.omissions().forEach(terminal::say);
    report.warnings().forEach(terminal::warn);
  }

  /** On standard error, as the report itself may go to standard output. */
  private static void tellSources(SharedReport report, Terminal terminal) {
    List<Source> embedded = report.files().stream().filter(it -> it.lineCount() > 0).toList();
    if (embedded.isEmpty() && report.patched().isEmpty()) {
      terminal.say("it embeds no source text");
    } else {
      terminal.say(
          "it embeds this source text; --file or --no-source would leave some or all out:");
      embedded.forEach(
          it -> terminal.say("%13s of %s".formatted(Plural.of(it.lineCount(), "line"), it.name())));
      report.patched().forEach(it -> terminal.say("%13s to %s".formatted("a patch", it)));
    }
    List<Source> missing =
        report.files().stream().filter(it -> it.state() == FileState.MISSING).toList();
    if (!missing.isEmpty()) {
      terminal.say(
          "it lacks %s not found, such as %s; see --source-root"
              .formatted(Plural.of(missing.size(), "source file"), missing.getFirst().name()));
    }
  }
}
