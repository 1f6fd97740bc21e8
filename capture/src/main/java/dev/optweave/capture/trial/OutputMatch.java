package dev.optweave.capture.trial;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How the output of a changed program compares with the original's. */
public record OutputMatch(Kind kind, String text) {
  public enum Kind {
    SAME,
    /** Only numbers with a fraction differ, and little. */
    ROUNDING,
    DIFFERENT
  }

  private static final double ROUNDING = 1e-6;
  private static final int SHOWN_CHARACTERS = 80;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?+(?:\\d++\\.?+(\\d*+)|\\.(\\d++))(?:[eEdD]([-+]?+\\d{1,3}+))?");

  /** Lines that differ among the original's own runs, such as timings, are passed over. */
  public static OutputMatch of(List<String> originals, String changed) {
    List<List<String>> runs = originals.stream().map(it -> it.lines().toList()).toList();
    List<String> before = runs.getFirst();
    List<String> after = changed.lines().toList();
    if (before.size() != after.size()) {
      return new OutputMatch(
          Kind.DIFFERENT, "the output has %d lines, not %d".formatted(after.size(), before.size()));
    }
    int varying = 0;
    double worst = 0;
    boolean isExact = true;
    for (int i = 0; i < before.size(); i++) {
      int at = i;
      if (runs.stream().anyMatch(it -> at >= it.size() || !it.get(at).equals(before.get(at)))) {
        varying++;
      } else if (!before.get(i).equals(after.get(i))) {
        double distance = distance(before.get(i), after.get(i));
        if (Double.isNaN(distance)) {
          return new OutputMatch(
              Kind.DIFFERENT,
              "line %d of the output is \"%s\", not \"%s\""
                  .formatted(i + 1, brief(after.get(i)), brief(before.get(i))));
        }
        isExact = false;
        worst = Math.max(worst, distance);
      }
    }
    String but =
        varying == 0
            ? ""
            : ", but for %d of %d lines that vary from run to run"
                .formatted(varying, before.size());
    if (before.isEmpty()) {
      return new OutputMatch(Kind.SAME, "neither prints anything to compare");
    }
    return isExact
        ? new OutputMatch(Kind.SAME, "the output is the same" + but)
        : new OutputMatch(
            Kind.ROUNDING,
            "numbers in the output differ by at most %.0e of their size%s".formatted(worst, but));
  }

  /**
   * The largest relative difference of two lines' numbers, or NaN if more than rounding differs.
   */
  private static double distance(String one, String other) {
    Matcher a = NUMBER.matcher(one);
    Matcher b = NUMBER.matcher(other);
    if (!a.replaceAll("#").replace(" ", "").equals(b.replaceAll("#").replace(" ", ""))) {
      return Double.NaN;
    }
    a.reset();
    b.reset();
    double worst = 0;
    while (a.find() && b.find()) {
      double x = value(a);
      double y = value(b);
      double relative = x == y ? 0 : Math.abs(x - y) / Math.max(Math.abs(x), Math.abs(y));
      boolean isCount = !(a.group() + b.group()).matches(".*[.eEdD].*");
      boolean isLastDigit = Math.abs(x - y) <= 1.5 * lastDigit(a) && relative < 1e-3;
      if (relative > 0 && (isCount || (relative > ROUNDING && !isLastDigit))) {
        return Double.NaN;
      }
      worst = Math.max(worst, relative);
    }
    return worst;
  }

  private static double value(Matcher number) {
    return Double.parseDouble(number.group().replaceAll("[dD]", "e"));
  }

  private static double lastDigit(Matcher number) {
    String fraction = number.group(1) != null ? number.group(1) : number.group(2);
    int exponent = number.group(3) == null ? 0 : Integer.parseInt(number.group(3));
    return Math.pow(10, exponent - fraction.length());
  }

  private static String brief(String line) {
    String text = line.strip();
    return text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
  }
}
