package dev.optweave.server;

import dev.optweave.core.InputException;
import dev.optweave.server.wire.Field;
import dev.optweave.server.wire.Page;
import dev.optweave.server.wire.Types;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A URL's parameters, which bind by name to the components of a query. */
final class Parameters {
  private final Map<String, List<String>> values;
  private final List<String> known = new ArrayList<>();

  Parameters(Map<String, List<String>> values) {
    this.values = values;
  }

  static boolean isRequired(Field.Shape shape) {
    return !shape.nullable() && !shape.isList() && shape.raw() != boolean.class;
  }

  Page page() {
    return new Page(count("offset", 0), count("limit", Integer.MAX_VALUE), single("sort"));
  }

  <Q> Q bind(Class<Q> query) {
    List<Field> fields = Field.of(query);
    Class<?>[] types = fields.stream().map(field -> field.shape().raw()).toArray(Class<?>[]::new);
    try {
      return query.getConstructor(types).newInstance(fields.stream().map(this::value).toArray());
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof InputException bad ? bad : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A misspelt filter must not pass for an answer, so call this once all else has been read. */
  void refuseUnread() {
    for (String name : values.keySet()) {
      if (!known.contains(name)) {
        throw new InputException(
            "there is no parameter '%s'; this route takes %s"
                .formatted(name, known.isEmpty() ? "none" : String.join(", ", known)));
      }
    }
  }

  private @Nullable Object value(Field field) {
    Field.Shape shape = field.shape();
    String name = field.name();
    if (shape.isList()) {
      return all(name).stream().map(text -> parse(name, text, shape.element().raw())).toList();
    }
    String text = single(name);
    if (text != null) {
      return parse(name, text, shape.raw());
    } else if (isRequired(shape)) {
      throw new InputException("the parameter '" + name + "' is missing");
    }
    return shape.nullable() ? null : false;
  }

  private static Object parse(String name, String text, Class<?> type) {
    if (type == String.class) {
      return text;
    } else if (type.isEnum()) {
      return type.getEnumConstants()[choose(name, text, Types.words(type))];
    } else if (type == boolean.class || type == Boolean.class) {
      return choose(name, text, List.of("true", "false")) == 0;
    }
    return parseCount(name, text);
  }

  private static int choose(String name, String text, List<String> words) {
    if (!words.contains(text)) {
      throw new InputException(
          "'%s' must be one of %s, not '%s'".formatted(name, String.join(", ", words), text));
    }
    return words.indexOf(text);
  }

  private static int parseCount(String name, String text) {
    if (!text.matches("[0-9]{1,18}")) {
      throw new InputException("'%s' must be a number from 0, not '%s'".formatted(name, text));
    }
    return Math.clamp(Long.parseLong(text), 0, Integer.MAX_VALUE);
  }

  private int count(String name, int otherwise) {
    String text = single(name);
    return text == null ? otherwise : parseCount(name, text);
  }

  private @Nullable String single(String name) {
    List<String> given = all(name);
    if (given.size() > 1) {
      throw new InputException("the parameter '" + name + "' is given more than once");
    }
    return given.isEmpty() ? null : given.getFirst();
  }

  private List<String> all(String name) {
    known.add(name);
    return values.getOrDefault(name, List.of());
  }
}
