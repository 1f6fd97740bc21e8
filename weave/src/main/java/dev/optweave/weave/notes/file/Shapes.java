package dev.optweave.weave.notes.file;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** Checks JSON against the records that define the format. Fields that they lack are allowed. */
final class Shapes {
  record Fault(JsonPointer at, String cause) {}

  private Shapes() {}

  /** The first fault, if any. The depth is that of the records, none of which holds itself. */
  static @Nullable Fault check(JsonNode node, Type type, JsonPointer at, String name) {
    if (type instanceof ParameterizedType list) {
      return checkList(node, list.getActualTypeArguments()[0], at, name);
    } else if (type instanceof Class<?> record && record.isRecord()) {
      return checkRecord(node, record, at, name);
    } else if (type.equals(String.class)) {
      return node.isTextual() ? null : new Fault(at, name + " must be text in quotes");
    }
    return node.isInt() && node.intValue() >= 0
        ? null
        : new Fault(at, name + " must be a whole number, 0 or more");
  }

  static @Nullable Fault checkList(JsonNode node, Type element, JsonPointer at, String name) {
    if (!node.isArray()) {
      return new Fault(at, name + " must be a list in [ ]");
    }
    for (int i = 0; i < node.size(); i++) {
      if (check(node.path(i), element, at.appendIndex(i), "each of " + name) instanceof Fault f) {
        return f;
      }
    }
    return null;
  }

  private static @Nullable Fault checkRecord(
      JsonNode node, Class<?> record, JsonPointer at, String name) {
    if (!node.isObject()) {
      return new Fault(at, name + " must be an object in { }");
    }
    for (RecordComponent component : record.getRecordComponents()) {
      String field = component.getName();
      String quoted = '"' + field + '"';
      if (node.hasNonNull(field)) {
        Type type = component.getGenericType();
        if (check(node.path(field), type, at.appendProperty(field), quoted) instanceof Fault f) {
          return f;
        }
      } else if (!component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
        return new Fault(at, "the field " + quoted + " is missing");
      }
    }
    return null;
  }
}
