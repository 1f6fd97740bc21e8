package dev.optweave.cli;

import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.core.names.Demangler;
import dev.optweave.query.Query;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.functions.FunctionsQuery.FunctionRow;
import dev.optweave.query.functions.FunctionsQuery.Functions;
import java.util.List;

final class FunctionsCommand extends TableCommand<FunctionRow, Functions> {
  @Override
  public Usage usage() {
    return inputUsage(
            "functions",
            "BINARY",
            """
        List the functions, largest first.
        LOOPS counts machine loops, VECTOR those that are vectorized, and INLINED the
        inlined calls.

        optweave functions ./app
        optweave functions ./app --sort inlinedCalls --top 10
        optweave functions ./app --function solver --csv
        """)
        .with(Option.FUNCTION, Option.TOP, Option.SORT);
  }

  @Override
  Query<Functions> query(Arguments arguments, Terminal terminal) {
    return new FunctionsQuery(arguments.value(Option.MODULE), arguments.value(Option.FUNCTION));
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
        .elastic("NOTE", FunctionsCommand::note);
  }

  private static String note(FunctionRow row) {
    if (row.outlinedFrom() != null) {
      return "region of " + Cells.name(Demangler.demangle(row.outlinedFrom()));
    }
    List<String> others =
        row.aliases().stream()
            .map(Demangler::demangle)
            .filter(name -> !name.equals(row.name()))
            .distinct()
            .toList();
    String more = others.size() > 1 ? " and " + (others.size() - 1) + " more" : "";
    return others.isEmpty() ? "" : "also " + Cells.name(others.getFirst()) + more;
  }
}
