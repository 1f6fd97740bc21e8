package dev.optweave.server.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.optweave.core.Parallel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes public answers, which are plain records and lists, as {@link Json} would, but in ASCII
 * alone. Setting up that class's mapper takes longer than analysing a small binary.
 */
public final class JsonText {
  private record Member(SerializedString name, Field field) {}

  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .build();
  private static final ClassValue<Member[]> MEMBERS =
      new ClassValue<>() {
        @Override
        protected Member[] computeValue(Class<?> record) {
          return Field.of(record).stream()
              .map(field -> new Member(new SerializedString(field.name()), field))
              .toArray(Member[]::new);
        }
      };

  private static final int ROWS_PER_PIECE = 256;
  private static final int PIECES = 64;

  private JsonText() {}

  public static void write(Object value, OutputStream out) throws IOException {
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      write(value, json, out);
    }
  }

  public static String of(Object value) {
    return bytesOf(value).toString(US_ASCII);
  }

  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static ByteArrayOutputStream bytesOf(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      write(value, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes;
  }

  @SuppressWarnings("IfChainToSwitch") // A switch on types is slow until the JVM has warmed up.
  private static void write(@Nullable Object value, JsonGenerator json, OutputStream out)
      throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof Number || value instanceof Boolean) {
      json.writeObject(value);
    } else if (value instanceof Record record) {
      json.writeStartObject();
      for (Member member : MEMBERS.get(record.getClass())) {
        json.writeFieldName(member.name);
        write(member.field.in(record), json, out);
      }
      json.writeEndObject();
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        json.writeFieldName(String.valueOf(entry.getKey()));
        write(entry.getValue(), json, out);
      }
      json.writeEndObject();
    } else if (value instanceof List<?> list) {
      json.writeStartArray();
      if (list.size() > ROWS_PER_PIECE) {
        json.flush();
        writeInPieces(list, out);
      } else {
        for (Object element : list) {
          write(element, json, out);
        }
      }
      json.writeEndArray();
    } else {
      json.writeObject(value instanceof Enum<?> constant ? word(constant) : value);
    }
  }

  /** Several threads make the text of a long list, a few pieces at a time to bound the memory. */
  private static void writeInPieces(List<?> list, OutputStream out) throws IOException {
    int start = 1;
    for (int first = 0; first < list.size(); first += PIECES * ROWS_PER_PIECE) {
      List<?> rows = part(list, first, PIECES * ROWS_PER_PIECE);
      int pieces = Math.ceilDiv(rows.size(), ROWS_PER_PIECE);
      for (byte[] piece :
          Parallel.map(
              pieces, i -> bytesOf(part(rows, i * ROWS_PER_PIECE, ROWS_PER_PIECE)).toByteArray())) {
        piece[0] = ','; // In place of its bracket. The first piece has neither.
        out.write(piece, start, piece.length - 1 - start);
        start = 0;
      }
    }
  }

  private static List<?> part(List<?> list, int first, int most) {
    return list.subList(first, Math.min(list.size(), first + most));
  }
}
