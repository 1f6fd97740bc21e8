package dev.optweave.compiler.intel;

import dev.optweave.compiler.remarks.Site;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Intel's ways to write a place: f.c(20,3), f.c (20, 3) and, for OpenMP, f.c(20:3-20:9). */
final class Places {
  private static final Pattern NUMBERS = Pattern.compile("\\((\\d{1,9})[,:] ?(\\d{1,9})[)-]");

  private Places() {}

  /** The place at the start of a text. */
  static Site parse(String text) {
    Matcher numbers = NUMBERS.matcher(text);
    if (!numbers.find()) {
      return Site.UNKNOWN;
    }
    String file = text.substring(0, numbers.start()).strip();
    return new Site(
        file.isEmpty() ? null : file,
        Integer.parseInt(numbers.group(1)),
        Integer.parseInt(numbers.group(2)));
  }
}
