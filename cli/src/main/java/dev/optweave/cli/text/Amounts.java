package dev.optweave.cli.text;

import dev.optweave.query.words.Seconds;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Costs as tables show them. */
public final class Amounts {
  private Amounts() {}

  /** Nothing for no cost, so that what costs stands out. */
  public static String percent(@Nullable Double percent) {
    if (percent == null || percent == 0) {
      return "";
    }
    return percent < 0.05 ? "<0.1%" : String.format(Locale.ROOT, "%.1f%%", percent);
  }

  public static String percent(@Nullable Long part, long whole) {
    return part == null || whole == 0 ? "" : percent(100.0 * part / whole);
  }

  public static String ratio(@Nullable Double ratio) {
    if (ratio == null || ratio == 0) {
      return ratio == null ? "" : "0";
    }
    return ratio < 0.00005 ? "<0.0001" : String.format(Locale.ROOT, "%.4f", ratio);
  }

  /** Three digits in the unit that suits, and nothing for no time. */
  public static @Nullable String duration(@Nullable Double seconds) {
    return seconds == null || seconds == 0 ? null : Seconds.text(seconds);
  }

  public static String seconds(double seconds) {
    return String.format(Locale.ROOT, seconds < 10 ? "%.3f s" : "%,.1f s", seconds);
  }
}
