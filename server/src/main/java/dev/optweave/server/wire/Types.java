package dev.optweave.server.wire;

import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the declarations of queries and answers say about their JSON. */
public final class Types {
  private static final Set<Class<?>> INTEGERS =
      Set.of(int.class, long.class, Integer.class, Long.class);

  private Types() {}

  public static Class<?> answerOf(Class<?> query) {
    return argumentOf(query, Query.class);
  }

  /** The records that an answer may be: itself, or those that its sealed interface permits. */
  public static List<Class<?>> formsOf(Class<?> answer) {
    return answer.isSealed() ? List.of(answer.getPermittedSubclasses()) : List.of(answer);
  }

  public static boolean isListing(Class<?> answer) {
    return formsOf(answer).stream().allMatch(Listing.class::isAssignableFrom);
  }

  /** The class that a record gives for the type parameter of an interface that it implements. */
  static Class<?> argumentOf(Class<?> record, Class<?> generic) {
    for (Type type : record.getGenericInterfaces()) {
      if (type instanceof ParameterizedType p && p.getRawType() == generic) {
        return (Class<?>) p.getActualTypeArguments()[0];
      }
    }
    throw new IllegalArgumentException(record + " does not itself implement " + generic);
  }

  /** The JSON Schema type of a class that is written as a single value. */
  public static Optional<String> scalar(Class<?> type) {
    if (type == String.class || type.isEnum()) {
      return Optional.of("string");
    } else if (type == boolean.class || type == Boolean.class) {
      return Optional.of("boolean");
    } else if (type == double.class || type == Double.class) {
      return Optional.of("number");
    }
    return INTEGERS.contains(type) ? Optional.of("integer") : Optional.empty();
  }

  /** An enum's constants as they are written. */
  public static List<String> words(Class<?> enumeration) {
    return Arrays.stream(enumeration.getEnumConstants()).map(Json::word).toList();
  }
}
