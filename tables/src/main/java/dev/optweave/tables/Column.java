package dev.optweave.tables;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column, and how a row gives its value.
 *
 * @param meaning in words, for the docs
 */
public record Column<R>(
    String name, Type type, String meaning, Function<R, @Nullable Object> value) {
  /** By their names in SQL. */
  public enum Type {
    VARCHAR,
    INTEGER,
    BIGINT,
    UBIGINT,
    DOUBLE,
    BOOLEAN
  }
}
