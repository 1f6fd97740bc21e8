package dev.optweave.query.tables;

import dev.optweave.core.InputException;
import dev.optweave.tables.Database;
import dev.optweave.tables.Loader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Runs a user's SQL over the fact tables. */
public final class Sql {
  private Sql() {}

  /**
   * Makes all tables, and fills those that a query names.
   *
   * @return the names of these that are empty, as the subject has no such facts
   */
  public static List<String> prepare(Database database, Facts facts, String query) {
    Schema.TABLES.forEach(table -> create(database, table));
    List<String> empty = new ArrayList<>();
    for (FactTable<?> table : named(database, query)) {
      fill(database, facts, table);
      if (database.list("FROM " + table.name() + " LIMIT 1", _ -> true).isEmpty()) {
        empty.add(table.name());
      }
    }
    return empty;
  }

  /** Makes the files of an export the tables. */
  public static void prepare(Database database, Path export) {
    for (FactTable<?> table : Schema.TABLES) {
      Path file = export.resolve(table.fileName());
      if (Files.exists(file)) {
        database.execute(
            "CREATE VIEW %s AS FROM %s"
                .formatted(table.name(), Database.parquetFiles(List.of(file))));
      }
    }
  }

  /**
   * DuckDB gives the syntax tree of a SELECT, which is then checked before anything is analysed. Of
   * any other statement, and one that computes a table's name, each word may name a table.
   */
  static List<FactTable<?>> named(Database database, String query) {
    String tree =
        database
            .list(
                "SELECT json_serialize_sql(%s)::VARCHAR".formatted(Database.literal(query)),
                row -> row.getString(1))
            .getFirst();
    boolean isSelect =
        tree.startsWith("{\"error\":false") && !tree.contains("\"function_name\":\"query");
    if (tree.contains("\"statements\":[]")) {
      throw new InputException("the query is empty; sql --list shows the tables");
    } else if (isSelect || tree.contains("\"error_type\":\"parser\"")) {
      database.check(query);
    }
    String form = isSelect ? "\"table_name\":\"%s\"" : "\\b%s\\b";
    return Schema.TABLES.stream()
        .filter(
            it ->
                Pattern.compile(form.formatted(it.name()), Pattern.CASE_INSENSITIVE)
                    .matcher(isSelect ? tree : query)
                    .find())
        .toList();
  }

  private static <R> void create(Database database, FactTable<R> table) {
    database.create(table.name(), table.columns());
  }

  private static <R> void fill(Database database, Facts facts, FactTable<R> table) {
    try (Loader<R> loader = database.load(table.name(), table.columns())) {
      table.rows().accept(facts, loader);
    }
  }
}
