package dev.optweave.server.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.optweave.core.Parallel;
import dev.optweave.query.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes public answers, which are plain records and lists, as {@link Json} would, but in ASCII
 * alone. In a JVM that has just started, even Jackson's bare generator takes a fifth of the time of
 * a profile by line.
 */
public final class JsonText {
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Member(byte[] name, Field field) {}

  private static final ClassValue<Member[]> MEMBERS =
      new ClassValue<>() {
        @Override
        protected Member[] computeValue(Class<?> record) {
          return Field.of(record).stream()
              .map(field -> new Member((of(field.name()) + ":").getBytes(US_ASCII), field))
              .toArray(Member[]::new);
        }
      };
  private static final byte[] NULL = "null".getBytes(US_ASCII);
  private static final int ROWS_PER_PIECE = 256;
  private static final int PIECES = 64;

  /** Null for a piece of a long list, which stays in memory. */
  private final @Nullable OutputStream out;

  private byte[] bytes = new byte[256];
  private int size;
  private double lastFraction = Double.NaN;
  private byte[] lastFractionText = NULL;

  private JsonText(@Nullable OutputStream out) {
    this.out = out;
  }

  public static void write(Object value, OutputStream out) throws IOException {
    JsonText text = new JsonText(out);
    try {
      text.value(value);
      text.moveTo(out);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  public static String of(Object value) {
    JsonText text = new JsonText(null);
    text.value(value);
    return new String(text.bytes, 0, text.size, US_ASCII);
  }

  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  @SuppressWarnings("IfChainToSwitch") // A switch on types is slow until the JVM has warmed up.
  private void value(@Nullable Object value) {
    if (value == null) {
      add(NULL);
    } else if (value instanceof String text) {
      string(text);
    } else if (value instanceof Long number) {
      whole(number);
    } else if (value instanceof Double number && Double.isFinite(number)) {
      fraction(number);
    } else if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
      string(value.toString());
    } else if (value instanceof Number || value instanceof Boolean) {
      add(value.toString().getBytes(US_ASCII));
    } else if (value instanceof Record record) {
      record(record);
    } else if (value instanceof Map<?, ?> map) {
      map(map);
    } else if (value instanceof List<?> list) {
      list(list);
    } else if (value instanceof Enum<?> constant) {
      string(word(constant));
    } else {
      throw new IllegalStateException("no answer may hold a " + value.getClass());
    }
  }

  private void record(Record record) {
    add('{');
    Member[] members = MEMBERS.get(record.getClass());
    @Nullable Object[] values = record instanceof Tuple tuple ? tuple.components() : null;
    for (int i = 0; i < members.length; i++) {
      add(members[i].name);
      value(values != null ? values[i] : members[i].field.in(record));
      add(',');
    }
    close('}');
  }

  private void map(Map<?, ?> map) {
    add('{');
    map.forEach(
        (key, value) -> {
          string(String.valueOf(key));
          add(':');
          value(value);
          add(',');
        });
    close('}');
  }

  /** Several threads make the text of a long list, a few pieces at a time to bound the memory. */
  private void list(List<?> list) {
    add('[');
    if (out == null || list.size() <= ROWS_PER_PIECE) {
      elements(list);
    } else {
      for (int first = 0; first < list.size(); first += PIECES * ROWS_PER_PIECE) {
        List<?> rows = part(list, first, PIECES * ROWS_PER_PIECE);
        for (JsonText piece :
            Parallel.map(Math.ceilDiv(rows.size(), ROWS_PER_PIECE), i -> piece(rows, i))) {
          moveTo(out);
          bytes = piece.bytes;
          size = piece.size;
        }
      }
    }
    close(']');
  }

  private static JsonText piece(List<?> rows, int number) {
    JsonText piece = new JsonText(null);
    piece.reserve(512 * ROWS_PER_PIECE);
    piece.elements(part(rows, number * ROWS_PER_PIECE, ROWS_PER_PIECE));
    return piece;
  }

  private static List<?> part(List<?> list, int first, int most) {
    return list.subList(first, Math.min(list.size(), first + most));
  }

  private void elements(List<?> list) {
    for (Object element : list) {
      value(element);
      add(',');
    }
  }

  private void whole(long number) {
    add(Long.toString(number).getBytes(ISO_8859_1));
  }

  /** Rows come in order, so most repeat the figure before them. */
  private void fraction(double number) {
    if (Double.compare(number, lastFraction) != 0) {
      lastFraction = number;
      lastFractionText = Double.toString(number).getBytes(ISO_8859_1);
    }
    add(lastFractionText);
  }

  private void string(String text) {
    add('"');
    for (int i = 0, length = text.length(); i < length; i++) {
      char c = text.charAt(i);
      if (c >= ' ' && c < 0x80 && c != '"' && c != '\\' && size < bytes.length) {
        bytes[size++] = (byte) c;
      } else {
        add(escaped(c).getBytes(US_ASCII));
      }
    }
    add('"');
  }

  private static String escaped(char c) {
    int known = "\"\\\b\f\n\r\t".indexOf(c);
    if (known >= 0) {
      return "\\" + "\"\\bfnrt".charAt(known);
    }
    return c >= ' ' && c < 0x80
        ? String.valueOf(c)
        : "\\u" + HexFormat.of().withUpperCase().toHexDigits(c);
  }

  /** The bracket takes the place of the last element's comma. */
  private void close(char bracket) {
    size -= bytes[size - 1] == ',' ? 1 : 0;
    add(bracket);
  }

  private void add(char c) {
    reserve(1);
    bytes[size++] = (byte) c;
  }

  private void add(byte[] more) {
    reserve(more.length);
    System.arraycopy(more, 0, bytes, size, more.length);
    size += more.length;
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, 2 * size));
    }
  }

  private void moveTo(OutputStream out) {
    try {
      out.write(bytes, 0, size);
      size = 0;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
