package dev.optweave.server.wire;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.optweave.core.InputException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the JSON of HTTP: enums are in lower case with hyphens, and nulls are written.
 */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
          .visibility(PropertyAccessor.IS_GETTER, Visibility.NONE)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
          .build();

  private Json() {}

  public static byte[] bytes(Object value) {
    try {
      return MAPPER.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** How an enum's constant is written. */
  public static String word(Object constant) {
    return MAPPER.convertValue(constant, String.class);
  }

  /** Reads a request's body. No component that isn't {@code @Nullable} comes back null. */
  public static <T> T read(byte[] body, Class<T> type) {
    T value;
    try {
      value = MAPPER.readValue(body, type);
    } catch (IOException e) {
      String cause = e instanceof JsonProcessingException p ? p.getOriginalMessage() : "unreadable";
      throw new InputException("the request's body does not fit this query: " + cause, e);
    }
    requireComplete(value, "the body");
    return value;
  }

  // The depth is that of the declared types, none of which holds itself.
  private static void requireComplete(@Nullable Object value, String name) {
    switch (value) {
      case null -> throw new InputException("the request lacks a value for " + name);
      case List<?> list -> list.forEach(element -> requireComplete(element, name));
      case Record record -> {
        for (Field field : Field.of(record.getClass())) {
          Object part = field.in(record);
          if (part != null || !field.shape().nullable()) {
            requireComplete(part, field.name());
          }
        }
      }
      default -> {}
    }
  }
}
