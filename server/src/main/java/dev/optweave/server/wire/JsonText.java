package dev.optweave.server.wire;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.optweave.core.Parallel;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes public answers, which are plain records and lists, as {@link Json} would, but in ASCII
 * alone. Setting up that class's mapper takes longer than analysing a small binary.
 */
public final class JsonText {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .build();

  private static final int ROWS_PER_PIECE = 256;
  private static final int PIECES = 64;

  private JsonText() {}

  public static void write(Object value, Writer out) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      write(value, json);
    }
  }

  public static String of(Object value) {
    StringWriter text = new StringWriter();
    try {
      write(value, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof List<?> list) {
      if (list.size() > ROWS_PER_PIECE) {
        writeInPieces(list, json);
        return;
      }
      json.writeStartArray();
      for (Object element : list) {
        write(element, json);
      }
      json.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(String.valueOf(entry.getKey()));
        write(entry.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Record record) {
      json.writeStartObject();
      for (Field field : Field.of(record.getClass())) {
        json.writeFieldName(field.name());
        write(field.in(record), json);
      }
      json.writeEndObject();
    } else {
      json.writeObject(value instanceof Enum<?> constant ? word(constant) : value);
    }
  }

  /** Several threads make the text of a long list, a few pieces at a time to bound the memory. */
  private static void writeInPieces(List<?> list, JsonGenerator json) throws IOException {
    json.writeStartArray();
    for (int first = 0; first < list.size(); first += PIECES * ROWS_PER_PIECE) {
      List<?> rows = part(list, first, PIECES * ROWS_PER_PIECE);
      int pieces = Math.ceilDiv(rows.size(), ROWS_PER_PIECE);
      for (String piece :
          Parallel.map(pieces, i -> of(part(rows, i * ROWS_PER_PIECE, ROWS_PER_PIECE)))) {
        json.writeRawValue(piece, 1, piece.length() - 2); // Without its brackets.
      }
    }
    json.writeEndArray();
  }

  private static List<?> part(List<?> list, int first, int most) {
    return list.subList(first, Math.min(list.size(), first + most));
  }
}
