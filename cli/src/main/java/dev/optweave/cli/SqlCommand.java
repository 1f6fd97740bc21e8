package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.core.InputException;
import dev.optweave.query.tables.Facts;
import dev.optweave.query.tables.ParquetExport;
import dev.optweave.query.tables.Sql;
import dev.optweave.tables.Database;
import dev.optweave.tables.Result;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

final class SqlCommand implements Subcommand {
  private static final int LONGEST_QUERY = 1 << 20;

  @Override
  public Usage usage() {
    return new Usage(
        "sql",
        "PATH QUERY",
        Set.of(
            Option.LIST,
            Option.TOP,
            Option.JSON,
            Option.CSV,
            Option.EVENT,
            Option.LANES,
            Option.WINDOW,
            Option.SOURCE_MAP,
            Option.SOURCE_ROOT,
            Option.DEBUG_DIR,
            Option.RECORDS,
            Option.BINARY),
        """
        Join the facts about a binary, run, trace or mesh with DuckDB's SQL.
        PATH may also be a folder that export --format parquet wrote. A QUERY of - is
        read from standard input. Only the tables that it names are made.

        optweave sql --list
        optweave sql ./app 'SELECT name, bytes FROM functions ORDER BY bytes DESC'
        optweave sql run "SELECT name, line, self_percent
            FROM loop_costs JOIN loops USING (loop_id)
            WHERE main_event AND verdict = 'scalar' ORDER BY self_percent DESC"
        optweave sql run - --csv <query.sql
        """);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    Format format = Format.of(arguments);
    if (arguments.has(Option.LIST)) {
      SqlText.list(format, terminal);
      return;
    }
    int most = TableCommand.top(arguments, TableCommand.TABLE_ROWS).limit();
    Path input = Path.of(arguments.operands().getFirst());
    String query = query(arguments.operands().getLast(), terminal);
    List<String> warnings = new ArrayList<>();
    try (Database database = Database.open()) {
      if (ParquetExport.isExport(input)) {
        if (arguments.has(Option.EVENT)
            || arguments.has(Option.LANES)
            || arguments.has(Option.WINDOW)) {
          throw arguments.error(
              "an export is narrowed by WHERE, not by --event, --lanes or --window");
        }
        Sql.prepare(database, input);
      } else {
        Workspace workspace = Inputs.open(List.of(input), arguments, null);
        Scope scope =
            Scope.parse(null, arguments.value(Option.LANES), arguments.value(Option.WINDOW));
        Facts facts = new Facts(workspace, arguments.all(Option.EVENT), scope);
        for (String table : Sql.prepare(database, facts, query)) {
          warnings.add("%s: has no rows for the table %s".formatted(input, table));
        }
        warnings.addAll(workspace.warnings());
      }
      try (Result result = database.query(query)) {
        SqlText.print(format, result, most, warnings, terminal);
      }
    }
    terminal.flush();
    warnings.forEach(terminal::warn);
  }

  private static String query(String operand, Terminal terminal) {
    if (!operand.equals("-")) {
      return operand;
    }
    try {
      byte[] bytes = terminal.in().readNBytes(LONGEST_QUERY + 1);
      if (bytes.length > LONGEST_QUERY) {
        throw new InputException("standard input: holds more than the 1 MiB that a query may have");
      }
      return new String(bytes, UTF_8).replaceFirst("^\uFEFF", "");
    } catch (IOException e) {
      throw new InputException("standard input: can't be read: " + e.getMessage(), e);
    }
  }
}
