package dev.optweave.tables;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns that rows of one type have, in the order in which they are added. */
public final class Columns<R> {
  private final List<Column<R>> list = new ArrayList<>();

  public Columns<R> text(String name, String meaning, Function<R, @Nullable String> value) {
    return add(name, Column.Type.VARCHAR, meaning, value::apply);
  }

  /** A constant, spelt as JSON has it. The meaning gets the list of all. */
  public <E extends Enum<E>> Columns<R> word(
      String name, String meaning, Class<E> type, Function<R, @Nullable E> value) {
    List<String> words =
        Arrays.stream(type.getEnumConstants())
            .map(it -> it.name().toLowerCase(Locale.ROOT).replace('_', '-'))
            .toList();
    return text(
        name,
        meaning + ": `" + String.join("`, `", words) + "`",
        row -> value.apply(row) instanceof E constant ? words.get(constant.ordinal()) : null);
  }

  public Columns<R> integer(String name, String meaning, Function<R, @Nullable Integer> value) {
    return add(name, Column.Type.INTEGER, meaning, value::apply);
  }

  public Columns<R> bigint(String name, String meaning, Function<R, @Nullable Long> value) {
    return add(name, Column.Type.BIGINT, meaning, value::apply);
  }

  public Columns<R> unsigned(String name, String meaning, Function<R, @Nullable Long> value) {
    return add(name, Column.Type.UBIGINT, meaning, value::apply);
  }

  public Columns<R> real(String name, String meaning, Function<R, @Nullable Double> value) {
    return add(name, Column.Type.DOUBLE, meaning, value::apply);
  }

  public Columns<R> flag(String name, String meaning, Function<R, @Nullable Boolean> value) {
    return add(name, Column.Type.BOOLEAN, meaning, value::apply);
  }

  /** The columns of a part of the row. Where a row lacks that part, all of them are null. */
  public <P> Columns<R> with(Columns<P> columns, Function<R, @Nullable P> part) {
    for (Column<P> column : columns.list) {
      add(
          column.name(),
          column.type(),
          column.meaning(),
          row -> part.apply(row) instanceof P found ? column.value().apply(found) : null);
    }
    return this;
  }

  public List<Column<R>> list() {
    return List.copyOf(list);
  }

  private Columns<R> add(
      String name, Column.Type type, String meaning, Function<R, @Nullable Object> value) {
    list.add(new Column<>(name, type, meaning, value));
    return this;
  }
}
