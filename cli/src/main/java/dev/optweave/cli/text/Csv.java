package dev.optweave.cli.text;

import dev.optweave.server.wire.Field;
import dev.optweave.server.wire.JsonText;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows as CSV (RFC 4180), with a column for each JSON field. A nested value is its JSON. */
public final class Csv {
  private static final String FORMULA_STARTS = "=+-@";

  private Csv() {}

  /** The header, then a line for each row. */
  public static Stream<String> lines(Class<?> rowType, List<?> rows) {
    List<Field> fields = Field.of(rowType);
    return Stream.concat(
        Stream.of(join(fields.stream().map(Field::name))),
        rows.stream().map(row -> join(fields.stream().map(field -> cell(field.in(row))))));
  }

  /** The header and the only row. */
  public static Stream<String> lines(Map<String, @Nullable Object> fields) {
    return Stream.of(join(fields.keySet().stream()), join(fields.values().stream().map(Csv::cell)));
  }

  public static String line(List<? extends @Nullable Object> values) {
    return join(values.stream().map(Csv::cell));
  }

  private static String join(Stream<String> cells) {
    return cells.collect(Collectors.joining(","));
  }

  private static String cell(@Nullable Object value) {
    return switch (value) {
      case null -> "";
      case Number _, Boolean _ -> value.toString();
      case Enum<?> constant -> JsonText.word(constant);
      case String text -> quote(defuse(Text.escape(text)));
      default -> quote(JsonText.of(value));
    };
  }

  // A spreadsheet would run such text as a formula.
  private static String defuse(String text) {
    String start = text.stripLeading();
    return !start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0 ? "'" + text : text;
  }

  // Semicolons too, which separate cells where the comma is the decimal mark.
  private static String quote(String text) {
    boolean plain = text.chars().noneMatch(c -> c == ',' || c == '"' || c == ';');
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }
}
