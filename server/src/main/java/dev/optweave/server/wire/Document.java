package dev.optweave.server.wire;

import dev.optweave.query.Listing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A public answer as {@code --json} prints it and {@code /api/v1} sends it. */
public final class Document {
  /** Goes up when a field is removed or changes its meaning, not when one is added. */
  public static final int SCHEMA = 1;

  private Document() {}

  public static Map<String, @Nullable Object> of(Object answer, Page page, List<String> warnings) {
    Map<String, @Nullable Object> document = new LinkedHashMap<>();
    document.put("schema", SCHEMA);
    document.putAll(fields(answer));
    if (answer instanceof Listing<?> listing) {
      document.put(rowsField(answer.getClass()).name(), rows(listing, page));
      document.put("total", listing.rows().size());
    }
    document.put("warnings", warnings);
    return document;
  }

  /** The values of an answer by their names. */
  public static Map<String, @Nullable Object> fields(Object answer) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    for (Field field : Field.of(answer.getClass())) {
      if (!field.isUnwrapped()) {
        fields.put(field.name(), field.in(answer));
      } else if (field.in(answer) instanceof Object part) {
        fields.putAll(fields(part));
      }
    }
    return fields;
  }

  public static <R> List<R> rows(Listing<R> listing, Page page) {
    return page.of(listing.rows(), rowType(listing.getClass()));
  }

  public static Class<?> rowType(Class<?> listing) {
    return Types.argumentOf(listing, Listing.class);
  }

  private static Field rowsField(Class<?> listing) {
    Class<?> rowType = rowType(listing);
    return Field.of(listing).stream()
        .filter(field -> field.shape().isList() && field.shape().element().raw() == rowType)
        .findFirst()
        .orElseThrow();
  }
}
