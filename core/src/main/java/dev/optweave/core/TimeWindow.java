package dev.optweave.core;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Nanoseconds from the origin of a profile or trace. The start is in it, and the end is not. */
public record TimeWindow(long start, long end) implements Serializable {
  private static final String TIME = "(?:(\\d{1,9}(?:\\.\\d{0,9})?|\\.\\d{1,9})(s|ms|us|ns)?)?";
  private static final Pattern TEXT = Pattern.compile(TIME + ":" + TIME);

  /** Reads START:END, in seconds unless ms, us or ns follows. Either may be left out. */
  public static TimeWindow parse(String text) {
    Matcher parts = TEXT.matcher(text);
    if (parts.matches()) {
      TimeWindow window = new TimeWindow(nanos(parts, 1, 0), nanos(parts, 3, Long.MAX_VALUE));
      if (window.start < window.end) {
        return window;
      }
    }
    throw new InputException(
        "'%s' is no time window; give a start and a later end, such as 1.5:2 or 200ms:"
            .formatted(text));
  }

  public boolean contains(long nanos) {
    return start <= nanos && nanos < end;
  }

  private static long nanos(Matcher parts, int group, long otherwise) {
    if (parts.group(group) == null) {
      return otherwise;
    }
    int digits =
        switch (parts.group(group + 1)) {
          case "ns" -> 0;
          case "us" -> 3;
          case "ms" -> 6;
          case null, default -> 9;
        };
    return new BigDecimal(parts.group(group)).movePointRight(digits).longValue();
  }
}
