package dev.optweave.tables;

import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/** Takes the rows of one table. They are all there once it is closed. */
public final class Loader<R> implements Consumer<R>, AutoCloseable {
  private final DuckDBAppender appender;
  private final List<Column<R>> columns;
  private final @Nullable Object[] values;

  Loader(DuckDBAppender appender, List<Column<R>> columns) {
    this.appender = appender;
    this.columns = columns;
    values = new @Nullable Object[columns.size()];
  }

  @Override
  public void accept(R row) {
    // If one of them can't be had, no half row stays behind.
    for (int i = 0; i < values.length; i++) {
      values[i] = columns.get(i).value().apply(row);
    }
    try {
      appender.beginRow();
      for (int i = 0; i < values.length; i++) {
        Object value = values[i];
        if (value == null) {
          appender.appendNull();
        } else {
          append(columns.get(i).type(), value);
        }
      }
      appender.endRow();
    } catch (SQLException e) {
      throw new SqlException(e);
    }
  }

  @Override
  public void close() {
    try (appender) {
      if (!appender.isClosed()) {
        appender.flush(); // Closing alone would hide a failure.
      }
    } catch (SQLException e) {
      throw new SqlException(e);
    }
  }

  private void append(Column.Type type, Object value) throws SQLException {
    switch (type) {
      case VARCHAR -> appender.append((String) value);
      case INTEGER -> appender.append((int) value);
      case BIGINT, UBIGINT -> appender.append((long) value);
      case DOUBLE -> appender.append((double) value);
      case BOOLEAN -> appender.append((boolean) value);
    }
  }
}
