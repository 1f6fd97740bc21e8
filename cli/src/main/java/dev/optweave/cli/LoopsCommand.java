package dev.optweave.cli;

import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.query.Query;
import dev.optweave.query.loops.LoopsQuery;
import dev.optweave.query.loops.LoopsQuery.LoopRow;
import dev.optweave.query.loops.LoopsQuery.Loops;
import dev.optweave.weave.loops.MachineLoop;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = {
      "List the machine loops, and say which are vectorized.",
      "Loop 3.1 is the first inside the function's loop 3, and SIZE counts its instructions."
          + " SOURCE is its for, while or do; a ~ marks a line that the line table alone gave."
    },
    footer = {
      "%nExamples:",
      "  optweave loops ./app --function solve",
      "  optweave loops ./app --file kernels.cpp --sort line",
      "  optweave loops ./app --sort vectorized,instructions --top 10",
      "  optweave loops ./app --json"
    })
final class LoopsCommand extends TableCommand<LoopRow, Loops> {
  @Option(
      names = "--function",
      paramLabel = "WORDS",
      order = 1,
      description = "Only loops in functions whose name or symbol holds all these words.")
  @Nullable String function;

  @Option(
      names = "--file",
      paramLabel = "WORDS",
      order = 2,
      description = "Only loops from source files whose path holds all these words.")
  @Nullable String file;

  @Override
  Query<Loops> query(Terminal terminal) {
    return new LoopsQuery(module, function, file);
  }

  @Override
  String noun() {
    return "loops";
  }

  @Override
  Table<LoopRow> table() {
    return new Table<LoopRow>()
        .elastic("FUNCTION", row -> Cells.name(row.name()))
        .elastic("MEMBER", row -> Cells.member(row.module()))
        .elastic("LOOP", LoopRow::label)
        .elastic("SOURCE", LoopsCommand::source)
        .number("SIZE", LoopRow::instructions)
        .fixed("VECTORIZED", LoopsCommand::verdict)
        .elastic("NOTE", LoopsCommand::note);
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
