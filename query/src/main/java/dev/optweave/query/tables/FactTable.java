package dev.optweave.query.tables;

import dev.optweave.tables.Column;
import dev.optweave.tables.Columns;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * One table. Its name and its columns stay in later releases.
 *
 * @param meaning what a row is
 * @param rows hands them on one by one, and none if the subject has no such facts
 */
public record FactTable<R>(
    String name, String meaning, BiConsumer<Facts, Consumer<R>> rows, List<Column<R>> columns) {
  FactTable(String name, String meaning, BiConsumer<Facts, Consumer<R>> rows, Columns<R> columns) {
    this(name, meaning, rows, columns.list());
  }

  String fileName() {
    return name + ".parquet";
  }
}
