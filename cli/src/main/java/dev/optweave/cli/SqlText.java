package dev.optweave.cli;

import dev.optweave.cli.text.Csv;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.query.Listing;
import dev.optweave.query.tables.FactTable;
import dev.optweave.query.tables.Schema;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.JsonText;
import dev.optweave.server.wire.Page;
import dev.optweave.tables.Column;
import dev.optweave.tables.Result;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prints the schema, and the result of a query. CSV and JSON are written as the rows come. */
final class SqlText {
  private static final MathContext DIGITS = new MathContext(6);

  public record ColumnRow(String table, String column, String type, String meaning) {}

  public record ColumnList(List<ColumnRow> rows) implements Listing<ColumnRow> {}

  private SqlText() {}

  static void list(Format format, Terminal terminal) {
    List<ColumnRow> rows = new ArrayList<>();
    for (FactTable<?> table : Schema.TABLES) {
      table
          .columns()
          .forEach(
              it ->
                  rows.add(new ColumnRow(table.name(), it.name(), it.type().name(), it.meaning())));
    }
    format.print(terminal, new ColumnList(rows), Page.ALL, List.of(), () -> showTables(terminal));
  }

  static void print(
      Format format, Result result, int most, List<String> warnings, Terminal terminal) {
    switch (format) {
      case TABLE -> printTable(result, most, terminal);
      case JSON -> printJson(result, most, warnings, terminal);
      case CSV -> {
        terminal.print(Csv.line(result.headings().stream().map(Result.Heading::name).toList()));
        read(result, most, row -> terminal.print(Csv.line(row)));
      }
    }
  }

  private static void showTables(Terminal terminal) {
    int width = Math.min(terminal.width(), 100);
    for (FactTable<?> table : Schema.TABLES) {
      terminal.print(table.name() + ": " + table.meaning().replace("`", "") + ".");
      StringBuilder line = new StringBuilder("   ");
      for (Column<?> column : table.columns()) {
        if (line.length() + column.name().length() >= width) {
          terminal.print(line.toString());
          line = new StringBuilder("   ");
        }
        line.append(' ').append(column.name());
      }
      terminal.print(line.toString());
    }
    terminal.print("With --csv or --json, each column has its type and meaning.");
  }

  private static void printTable(Result result, int most, Terminal terminal) {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    long total = read(result, most, rows::add);
    Table<List<@Nullable Object>> table = new Table<>();
    for (int i = 0; i < result.headings().size(); i++) {
      int column = i;
      String title = Text.escape(result.headings().get(i).name());
      Function<List<@Nullable Object>, @Nullable String> cell = row -> cell(row.get(column));
      if (rows.stream().anyMatch(row -> row.get(column) instanceof Number)) {
        table.amount(title, cell);
      } else {
        table.elastic(title, cell);
      }
    }
    if (!rows.isEmpty()) {
      table.lines(rows, terminal.width()).forEach(terminal::print);
    } else if (!result.headings().isEmpty()) {
      terminal.print("No rows.");
    }
    if (rows.size() < total) {
      terminal.print(
          "%s of %s rows; --top 0 lists all."
              .formatted(Table.grouped(rows.size()), Table.grouped(total)));
    }
  }

  private static void printJson(Result result, int most, List<String> warnings, Terminal terminal) {
    List<Result.Heading> headings = result.headings();
    terminal.print(
        "{\"schema\":%d,\"columns\":%s,\"rows\":["
            .formatted(Document.SCHEMA, JsonText.of(headings)));
    StringBuilder comma = new StringBuilder();
    long total =
        read(
            result,
            most,
            row -> {
              Map<String, @Nullable Object> fields = new LinkedHashMap<>();
              headings.forEach(it -> fields.put(it.name(), row.get(fields.size())));
              terminal.print(comma + JsonText.of(fields));
              comma.replace(0, 1, ",");
            });
    terminal.print("],\"total\":%d,\"warnings\":%s}".formatted(total, JsonText.of(warnings)));
  }

  /** Hands on the first rows, and counts all. */
  private static long read(Result result, int most, Consumer<List<@Nullable Object>> sink) {
    long count = 0;
    for (List<@Nullable Object> row = result.next(); row != null; row = result.next()) {
      if (count++ < most || most == Integer.MAX_VALUE) {
        sink.accept(row);
      }
    }
    return count;
  }

  private static String cell(@Nullable Object value) {
    return switch (value) {
      case null -> "NULL";
      case Double number
          when Double.isFinite(number) && Math.abs(number) < 1e18 && Math.abs(number) > 1e-9 ->
          (Math.abs(number) < 1e6
                  ? BigDecimal.valueOf(number).round(DIGITS)
                  : BigDecimal.valueOf(Math.round(number)))
              .stripTrailingZeros()
              .toPlainString();
      case List<?> _, Map<?, ?> _ -> JsonText.of(value);
      default -> value.toString();
    };
  }
}
