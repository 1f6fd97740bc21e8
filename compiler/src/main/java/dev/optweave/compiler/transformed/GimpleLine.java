package dev.optweave.compiler.transformed;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line of GIMPLE without the "[file:line:column] " before its statement and its operands.
 *
 * @param place the first of them
 */
record GimpleLine(String text, @Nullable SourceLine place) {
  private static final int LONGEST_PLACE = 1024;

  /** More than a statement shows. */
  private static final int LONGEST_TEXT = 2000;

  /** From gcc 13 on there may be a discriminator. What the compiler made up has no file. */
  private static final Pattern PLACE =
      Pattern.compile("(?:(.*):)?(\\d{1,9}):(\\d{1,9})(?: discrim \\d+)?");

  static GimpleLine of(String line) {
    StringBuilder text = new StringBuilder();
    SourceLine first = null;
    boolean inString = false;
    for (int at = 0; at < line.length() && text.length() < LONGEST_TEXT; at++) {
      char next = line.charAt(at);
      int close = next == '[' && !inString ? closingBracket(line, at) : -1;
      if (close > 0 && line.startsWith(" ", close + 1)) {
        Matcher place = PLACE.matcher(line).region(at + 1, close);
        if (place.matches()) {
          first = first == null ? known(place) : first;
          at = close + 1;
          continue;
        }
      }
      text.append(next);
      if (inString && next == '\\' && at + 1 < line.length()) {
        text.append(line.charAt(++at));
      }
      inString ^= next == '"';
    }
    return new GimpleLine(text.toString().strip(), first);
  }

  private static @Nullable SourceLine known(Matcher place) {
    int line = Integer.parseInt(place.group(2));
    return place.group(1) == null || line == 0
        ? null
        : new SourceLine(place.group(1), line, Integer.parseInt(place.group(3)));
  }

  private static int closingBracket(String line, int open) {
    int depth = 0;
    for (int at = open; at < Math.min(line.length(), open + LONGEST_PLACE); at++) {
      depth += line.charAt(at) == '[' ? 1 : line.charAt(at) == ']' ? -1 : 0;
      if (depth == 0) {
        return at;
      }
    }
    return -1;
  }
}
