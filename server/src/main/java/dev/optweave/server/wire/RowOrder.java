package dev.optweave.server.wire;

import dev.optweave.core.InputException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads an order such as {@code vectorized,file,line:desc}. Unless a suffix says otherwise, amounts
 * sort largest first, flags true first, and text, addresses and positions ascending. Nulls are
 * last.
 */
final class RowOrder {
  private static final Set<String> POSITIONS = Set.of("line", "column");

  private RowOrder() {}

  static Comparator<Object> parse(String keys, Class<?> rowType) {
    List<Field> sortable =
        Field.of(rowType).stream().filter(f -> Types.scalar(f.shape().raw()).isPresent()).toList();
    List<Comparator<Object>> orders =
        List.of(keys.split(",", -1)).stream().map(key -> byKey(key.strip(), sortable)).toList();
    return (a, b) -> {
      for (Comparator<Object> order : orders) {
        int result = order.compare(a, b);
        if (result != 0) {
          return result;
        }
      }
      return 0;
    };
  }

  private static Comparator<Object> byKey(String key, List<Field> sortable) {
    for (Field field : sortable) {
      String name = field.name();
      if (key.equals(name)) {
        boolean text = Types.scalar(field.shape().raw()).orElseThrow().equals("string");
        return by(field, !text && !POSITIONS.contains(name));
      } else if (key.equals(name + ":asc") || key.equals(name + ":desc")) {
        return by(field, key.endsWith(":desc"));
      }
    }
    throw new InputException(
        "can't sort by '%s'; use one of %s, optionally with :asc or :desc"
            .formatted(key, sortable.stream().map(Field::name).collect(Collectors.joining(", "))));
  }

  private static Comparator<Object> by(Field field, boolean descending) {
    return (a, b) -> compare(field.in(a), field.in(b), descending);
  }

  private static int compare(@Nullable Object a, @Nullable Object b, boolean descending) {
    if (a == null || b == null) {
      return Boolean.compare(a == null, b == null);
    }
    return descending ? ascending(b, a) : ascending(a, b);
  }

  private static int ascending(Object a, Object b) {
    return switch (a) {
      case Boolean flag -> flag.compareTo((Boolean) b);
      case Double number -> number.compareTo((Double) b);
      case Number number -> Long.compare(number.longValue(), ((Number) b).longValue());
      default -> compareText(a.toString(), b.toString());
    };
  }

  // Addresses have no leading zeros, so the longer is the higher.
  private static int compareText(String a, String b) {
    boolean addresses = a.startsWith("0x") && b.startsWith("0x");
    return addresses && a.length() != b.length() ? a.length() - b.length() : a.compareTo(b);
  }
}
