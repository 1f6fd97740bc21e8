package dev.optweave.trace.chrome;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of one trace event. One object is filled again for each. */
final class Event {
  static final long NO_TIME = Long.MIN_VALUE;

  /** Microseconds since 1970 stay below this until the year 2100; nanoseconds then fit a long. */
  private static final double FARTHEST_MICROS = 4.2e15;

  private static final int LONGEST_DETAILS = 2000;

  String phase = "";
  String name = "";
  String category = "";
  String process = "";
  String thread = "";
  @Nullable String id;
  boolean idIsLocal;
  @Nullable String flowId;
  boolean flowIn;
  boolean flowOut;
  boolean bindsToEnclosing;
  long nanos;
  long durationNanos;

  /** The arguments that are no objects or arrays, as text. */
  final Map<String, String> arguments = new LinkedHashMap<>();

  /** Reads the object at whose start the parser stands. */
  void read(JsonParser in) throws IOException {
    clear();
    for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
      JsonToken token = in.nextToken();
      switch (field) {
        case "ph" -> phase = text(in);
        case "name" -> name = text(in);
        case "cat" -> category = text(in);
        case "pid" -> process = text(in);
        case "tid" -> thread = text(in);
        case "id" -> id = text(in);
        case "bind_id" -> flowId = text(in);
        case "flow_in" -> flowIn = token == JsonToken.VALUE_TRUE;
        case "flow_out" -> flowOut = token == JsonToken.VALUE_TRUE;
        case "bp" -> bindsToEnclosing = text(in).equals("e");
        case "ts" -> nanos = nanos(text(in));
        case "dur" -> durationNanos = nanos(text(in));
        case "args" -> readScalars(in, arguments);
        case "id2" -> readScopedId(in);
        default -> {}
      }
      in.skipChildren();
    }
  }

  /** The arguments, a line each. */
  String details() {
    StringBuilder text = new StringBuilder();
    arguments.forEach(
        (key, value) -> text.append(text.isEmpty() ? "" : "\n").append(key + ": " + value));
    return text.length() > LONGEST_DETAILS
        ? text.substring(0, LONGEST_DETAILS) + "…"
        : text.toString();
  }

  /** Adds the fields of the object at whose start the parser stands, if it does. */
  static void readScalars(JsonParser in, Map<String, String> fields) throws IOException {
    if (in.currentToken() == JsonToken.START_OBJECT) {
      for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
        if (in.nextToken().isScalarValue()) {
          fields.put(key, in.getText());
        }
        in.skipChildren();
      }
    }
  }

  private void clear() {
    phase = "";
    name = "";
    category = "";
    process = "0";
    thread = "0";
    id = null;
    idIsLocal = false;
    flowId = null;
    flowIn = false;
    flowOut = false;
    bindsToEnclosing = false;
    nanos = NO_TIME;
    durationNanos = NO_TIME;
    arguments.clear();
  }

  private void readScopedId(JsonParser in) throws IOException {
    Map<String, String> scopes = new HashMap<>();
    readScalars(in, scopes);
    idIsLocal = scopes.containsKey("local");
    id = scopes.get(idIsLocal ? "local" : "global");
  }

  private static String text(JsonParser in) throws IOException {
    return in.getValueAsString("");
  }

  /** A double would lose the nanoseconds of a time that counts from 1970. */
  private static long nanos(String micros) {
    try {
      BigDecimal exact = new BigDecimal(micros.strip());
      double rough = Math.abs(exact.doubleValue());
      if (rough < 1e-4) {
        return 0; // Rescaling a number such as 1e-999999999 would take hours.
      }
      return rough < FARTHEST_MICROS
          ? exact.movePointRight(3).setScale(0, RoundingMode.HALF_EVEN).longValue()
          : NO_TIME;
    } catch (NumberFormatException _) {
      return NO_TIME;
    }
  }
}
