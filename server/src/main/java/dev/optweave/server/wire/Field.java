package dev.optweave.server.wire;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A component of a query, answer or row. Its name is that of its JSON field and CSV column. */
public record Field(String name, Method accessor) {
  private static final Map<Class<?>, List<Field>> KNOWN = new ConcurrentHashMap<>();

  public static List<Field> of(Class<?> record) {
    return KNOWN.computeIfAbsent(record, Field::reflect);
  }

  private static List<Field> reflect(Class<?> record) {
    List<Field> fields = new ArrayList<>();
    for (RecordComponent component : record.getRecordComponents()) {
      Method accessor = component.getAccessor();
      accessor.setAccessible(true);
      // No component can be called "new".
      JsonProperty renamed = accessor.getAnnotation(JsonProperty.class);
      fields.add(new Field(renamed == null ? component.getName() : renamed.value(), accessor));
    }
    return List.copyOf(fields);
  }

  /** Whether its own fields take its place, or nothing does where it is null. */
  public boolean isUnwrapped() {
    return accessor.isAnnotationPresent(JsonUnwrapped.class);
  }

  public Shape shape() {
    return new Shape(accessor.getAnnotatedReturnType());
  }

  public @Nullable Object in(Object record) {
    try {
      return accessor.invoke(record);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("can't read " + accessor, e);
    }
  }

  /** A declared type, with what it says about null and about its elements. */
  public record Shape(AnnotatedType type) {
    public Class<?> raw() {
      return (Class<?>)
          (type.getType() instanceof ParameterizedType p ? p.getRawType() : type.getType());
    }

    public boolean nullable() {
      return type.isAnnotationPresent(Nullable.class);
    }

    public boolean isList() {
      return raw() == List.class;
    }

    /** What a list holds, or the values of a map. */
    public Shape element() {
      AnnotatedType[] arguments =
          ((AnnotatedParameterizedType) type).getAnnotatedActualTypeArguments();
      return new Shape(arguments[arguments.length - 1]);
    }
  }
}
