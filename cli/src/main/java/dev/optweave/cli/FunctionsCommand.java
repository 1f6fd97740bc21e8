package dev.optweave.cli;

import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.query.Query;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.functions.FunctionsQuery.FunctionRow;
import dev.optweave.query.functions.FunctionsQuery.Functions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    description = {
      "List the functions, largest first.",
      "LOOPS counts machine loops, VECTOR the vectorized ones, and INLINED the inlined calls."
    },
    footer = {
      "%nExamples:",
      "  optweave functions ./app",
      "  optweave functions ./app --sort inlinedCalls --top 10",
      "  optweave functions ./app --function solver --csv"
    })
final class FunctionsCommand extends TableCommand<FunctionRow, Functions> {
  @Option(
      names = "--function",
      paramLabel = "WORDS",
      order = 1,
      description = "Only functions whose name or symbol holds all these words.")
  @Nullable String function;

  @Override
  Query<Functions> query(Terminal terminal) {
    return new FunctionsQuery(module, function);
  }

  @Override
  String noun() {
    return "functions";
  }

  @Override
  Table<FunctionRow> table() {
    return new Table<FunctionRow>()
        .elastic("FUNCTION", row -> Cells.name(row.name()))
        .elastic("MEMBER", row -> Cells.member(row.module()))
        .elastic("SOURCE", row -> row.file() == null ? "" : Cells.place(row.file(), row.line()))
        .number("BYTES", FunctionRow::bytes)
        .number("LOOPS", FunctionRow::loops)
        .number("VECTOR", FunctionRow::vectorizedLoops)
        .number("INLINED", FunctionRow::inlinedCalls)
        .elastic("ADDRESS", row -> Cells.address(row.address(), row.section()));
  }
}
