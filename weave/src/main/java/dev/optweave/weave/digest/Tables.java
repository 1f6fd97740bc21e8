package dev.optweave.weave.digest;

import dev.optweave.core.InputException;
import dev.optweave.tables.Database;
import dev.optweave.tables.SqlException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a digest's tables. */
final class Tables implements AutoCloseable {
  private final Path folder;
  private final DigestManifest manifest;
  private final Database database = Database.open();

  Tables(Path folder, DigestManifest manifest) {
    this.folder = folder;
    this.manifest = manifest;
  }

  <R extends Record> List<R> list(Class<R> type) {
    List<R> rows = new ArrayList<>();
    forEach(type, rows::add);
    return rows;
  }

  /** A table that the manifest doesn't list is empty. */
  <R extends Record> void forEach(Class<R> type, Consumer<? super R> visitor) {
    DigestTable table = DigestTable.of(type);
    if (!(manifest.tables().get(table.folder()) instanceof Long expected)) {
      return;
    }
    String files = Database.parquetFilesIn(folder.resolve(table.folder()));
    String columns =
        table.columns().stream().map(Tables::selection).collect(Collectors.joining(", "));
    try {
      long found = database.list("SELECT count(*) FROM " + files, row -> row.getLong(1)).getFirst();
      if (found != expected) {
        throw damaged("%s has %d of its %d rows".formatted(table.folder(), found, expected));
      }
      Database.RowReader<R> reader = reader(type, table);
      database.forEach(
          "SELECT "
              + columns
              + " FROM "
              + files
              + (table.order.isEmpty() ? "" : " ORDER BY " + table.order),
          row -> visitor.accept(reader.read(row)));
    } catch (SqlException e) {
      throw damaged(table.folder() + " can't be read (" + e.getMessage() + ")");
    }
  }

  /** A number that one table gives for a row of another, which has so many. */
  int index(int number, int size, String what) {
    if (number < 0 || number >= size) {
      throw damaged("it names the " + what + " " + number + ", which it lacks");
    }
    return number;
  }

  InputException damaged(String how) {
    return new InputException(
        folder
            + ": is incomplete or damaged, as "
            + how
            + "; copy the digest again, or make it anew");
  }

  @Override
  public void close() {
    database.close();
  }

  private static String selection(RecordComponent column) {
    return "\"%1$s\"::%2$s AS \"%1$s\""
        .formatted(DigestTable.nameOf(column), DigestTable.sqlType(column));
  }

  private <R extends Record> Database.RowReader<R> reader(Class<R> type, DigestTable table) {
    List<UnaryOperator<@Nullable Object>> columns =
        table.columns().stream().map(it -> conversion(it, table)).toList();
    Constructor<?> constructor = type.getConstructors()[0];
    @Nullable Object[] values = new Object[columns.size()];
    return row -> {
      for (int i = 0; i < values.length; i++) {
        values[i] = columns.get(i).apply(row.getObject(i + 1));
      }
      try {
        return type.cast(constructor.newInstance(values));
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    };
  }

  private UnaryOperator<@Nullable Object> conversion(RecordComponent column, DigestTable table) {
    boolean isNullable = DigestTable.isNullable(column);
    Map<Object, Object> constants = new HashMap<>();
    if (column.getType().getEnumConstants() instanceof Enum<?>[] all) {
      Arrays.stream(all).forEach(it -> constants.put(DigestTable.word(it), it));
    }
    return stored -> {
      Object value = constants.isEmpty() ? stored : constants.get(stored);
      if (value == null && !isNullable) {
        throw damaged(table.folder() + " has a row without a known " + DigestTable.nameOf(column));
      }
      return value;
    };
  }
}
