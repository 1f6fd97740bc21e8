package dev.optweave.cli;

import dev.optweave.capture.record.Tracing;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options of `record --trace`. */
final class TraceOptions {
  static final List<Option> ALL =
      List.of(
          Option.TRACE,
          Option.NO_THROTTLE,
          Option.TRACE_RANKS,
          Option.TRACE_LIMIT,
          Option.TOTALS_ONLY,
          Option.MPICC);

  private static final Pattern RANGE = Pattern.compile("([0-9]{1,9})(?:-([0-9]{1,9}))?");
  private static final Pattern SIZE =
      Pattern.compile("([0-9]{1,15}(?:\\.[0-9]+)?)(?:([KMGT])I?)?B?");
  private static final int LEAST_BYTES = 64 << 10;
  private static final int LONGEST_RANKS = 4000;

  private TraceOptions() {}

  static @Nullable Tracing tracing(Arguments arguments) {
    if (!arguments.has(Option.TRACE)) {
      for (Option option : ALL) {
        if (arguments.has(option)) {
          throw arguments.error(option.word() + " goes with --trace");
        }
      }
      return null;
    }
    return new Tracing(
        !arguments.has(Option.NO_THROTTLE),
        arguments.has(Option.TOTALS_ONLY),
        arguments.value(Option.TRACE_RANKS) instanceof String list ? ranks(list, arguments) : "",
        arguments.value(Option.TRACE_LIMIT) instanceof String size ? bytes(size, arguments) : 0,
        arguments.all(Option.MPICC));
  }

  private static String ranks(String list, Arguments arguments) {
    Map<Integer, Integer> lastByFirst = new TreeMap<>();
    for (String item : list.split(",", -1)) {
      Matcher range = RANGE.matcher(item.strip());
      int first = range.matches() ? Integer.parseInt(range.group(1)) : Integer.MAX_VALUE;
      int last =
          !range.matches() ? -1 : Integer.parseInt(range.group(range.group(2) == null ? 1 : 2));
      if (last < first) {
        throw arguments.error(
            "--trace-ranks takes ranks and ranges, such as 0-3,7, not '" + list + "'");
      }
      lastByFirst.merge(first, last, Math::max);
    }
    List<String> ranges = new ArrayList<>();
    int covered = -1;
    for (Map.Entry<Integer, Integer> range : lastByFirst.entrySet()) {
      if (range.getValue() > covered) {
        ranges.add(Math.max(range.getKey(), covered + 1) + "-" + range.getValue());
        covered = range.getValue();
      }
    }
    String ranks = String.join(",", ranges);
    if (ranks.length() > LONGEST_RANKS) {
      throw arguments.error("--trace-ranks has too many items; write them as ranges, such as 0-63");
    }
    return ranks;
  }

  private static long bytes(String text, Arguments arguments) {
    Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
    if (size.matches()) {
      int power = size.group(2) == null ? 0 : 1 + "KMGT".indexOf(size.group(2));
      long bytes = (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power);
      if (bytes >= LEAST_BYTES) {
        return bytes;
      }
    }
    throw arguments.error(
        "--trace-limit takes a size of 64K or more, such as 2G, not '" + text + "'");
  }
}
