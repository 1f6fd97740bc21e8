package dev.optweave.cli;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.Query;
import dev.optweave.query.explain.ExplainQuery;
import dev.optweave.query.explain.ExplainQuery.Explanation;
import dev.optweave.query.explain.ExplainQuery.SourceLoopRow;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.Page;
import java.util.List;

final class ExplainCommand extends InputCommand<Explanation> {
  private static final int SHOWN_LOOPS = 10;

  @Override
  public Usage usage() {
    return inputUsage(
            "explain",
            "BINARY [FILE:LINE]",
            """
        Say what the compiler did to each loop, what it didn't, and why.
        The likeliest hot spots come first. A loop that is alone is shown in full.
        The reasons come from the compiler's records: build with `optweave build`.
        Given a profile for BINARY, it adds their costs and puts the costliest first.

        optweave explain ./app
        optweave explain ./app grid.c:42    the loop around a line, with the proof
        optweave explain ./app --function solve --top 0
        optweave explain ./app --cpu znver3 cycles as that CPU would take them
        """)
        .with(
            Option.EVENT,
            Option.LANES,
            Option.WINDOW,
            Option.FUNCTION,
            Option.FILE,
            Option.ALL,
            Option.RECORDS,
            Option.CPU,
            Option.TOP,
            Option.SORT);
  }

  @Override
  Query<Explanation> query(Arguments arguments, Terminal terminal) {
    List<String> operands = arguments.operands();
    return new ExplainQuery(
        arguments.value(Option.MODULE),
        operands.size() > 1 ? operands.get(1) : null,
        arguments.value(Option.FUNCTION),
        arguments.value(Option.FILE),
        arguments.has(Option.ALL),
        arguments.value(Option.CPU),
        arguments.all(Option.EVENT),
        arguments.value(Option.LANES),
        arguments.value(Option.WINDOW));
  }

  @Override
  Page page(Arguments arguments) {
    return TableCommand.top(arguments, SHOWN_LOOPS);
  }

  @Override
  void show(Explanation answer, Page page, Terminal terminal) {
    List<SourceLoopRow> loops = Document.rows(answer, page);
    int total = answer.loops().size();
    for (SourceLoopRow loop : loops) {
      new LoopText(terminal, total == 1).print(loop);
      terminal.print("");
    }
    String count =
        loops.size() < total
            ? "%s of %s loops; --top 0 lists all."
                .formatted(Table.grouped(loops.size()), Table.grouped(total))
            : Table.grouped(total) + (total == 1 ? " loop." : " loops.");
    int hidden = answer.hiddenSystemLoops();
    terminal.print(
        count + (hidden == 0 ? "" : " --all adds " + Table.grouped(hidden) + " of system code."));
    boolean lacksRecords =
        loops.stream().flatMap(it -> it.instances().stream()).anyMatch(it -> !it.hasRecords());
    terminal.print(
        lacksRecords
            ? "Without compiler records the reasons are unknown: rebuild with `optweave build -- COMMAND`."
            : "Quoted and recorded lines are the compiler's; all else is inferred from the code.");
    EventText.printBasis(answer.events(), terminal);
    if (loops.stream().anyMatch(EstimateText::isIn)) {
      terminal.print("Estimates are simulated by llvm-mca, and assume cache hits.");
    }
    if (answer.unestimatedLoops() > 0 && loops.stream().anyMatch(it -> !EstimateText.isIn(it))) {
      terminal.print("Only the first loops are estimated; with --cpu, all are.");
    }
  }
}
