package dev.optweave.cli;

import dev.optweave.cli.text.Amounts;
import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.Query;
import dev.optweave.query.loops.LoopsQuery;
import dev.optweave.query.loops.LoopsQuery.LoopRow;
import dev.optweave.query.loops.LoopsQuery.Loops;
import dev.optweave.weave.loops.MachineLoop;

final class LoopsCommand extends TableCommand<LoopRow, Loops> {
  @Override
  public Usage usage() {
    return inputUsage(
            "loops",
            "BINARY",
            """
        List the machine loops, and say which are vectorized.
        Loop 3.1 is the first inside its function's loop 3. SIZE counts instructions.
        SOURCE is its for, while or do; ~ marks a line that only the line table gave.
        Given a profile for BINARY, it adds their costs and puts the costliest first.

        optweave loops ./app --function solve
        optweave loops ./app --file kernels.cpp --sort line
        optweave loops ./app --sort vectorized,instructions --top 10
        optweave loops ./app --json
        """)
        .with(
            Option.EVENT,
            Option.LANES,
            Option.WINDOW,
            Option.FUNCTION,
            Option.FILE,
            Option.TOP,
            Option.SORT);
  }

  @Override
  Query<Loops> query(Arguments arguments, Terminal terminal) {
    return new LoopsQuery(
        arguments.value(Option.MODULE),
        arguments.value(Option.FUNCTION),
        arguments.value(Option.FILE),
        arguments.all(Option.EVENT),
        arguments.value(Option.LANES),
        arguments.value(Option.WINDOW));
  }

  @Override
  String noun() {
    return "loops";
  }

  @Override
  Table<LoopRow> table() {
    return new Table<LoopRow>()
        .amount("SELF", row -> Amounts.percent(row.selfPercent()))
        .amount("TOTAL", row -> Amounts.percent(row.totalPercent()))
        .elastic("FUNCTION", row -> Cells.name(row.name()))
        .elastic("MEMBER", row -> Cells.member(row.module()))
        .elastic("LOOP", LoopRow::label)
        .elastic("SOURCE", LoopsCommand::source)
        .number("SIZE", LoopRow::instructions)
        .fixed("VECTORIZED", LoopsCommand::verdict)
        .elastic("NOTE", LoopsCommand::note);
  }

  @Override
  void showBelow(Loops answer, Terminal terminal) {
    EventText.printBasis(answer.events(), terminal);
  }

  private static String source(LoopRow row) {
    String doubt = row.lineBasis() == MachineLoop.Basis.LINE_TABLE ? "~" : "";
    return Cells.place(row.file(), row.line()) + doubt;
  }

  private static String verdict(LoopRow row) {
    if (!row.vectorized()) {
      return "no";
    }
    return row.vectorBits() == null ? "scalable" : row.vectorBits() + " bits";
  }

  private static String note(LoopRow row) {
    String shape = row.irreducible() ? "irreducible" : "";
    if (row.inlinedThrough().isEmpty()) {
      return shape;
    }
    String origin = "from " + Cells.name(row.inlinedThrough().getFirst().function());
    return shape.isEmpty() ? origin : shape + ", " + origin;
  }
}
