package dev.optweave.query.diff;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Puts the amounts of a diff into words. */
public final class Amounts {
  public enum Unit {
    SECONDS,
    BYTES,
    COUNT,
    PERCENT
  }

  private Amounts() {}

  public static String of(double amount, Unit unit) {
    double size = Math.abs(amount);
    return switch (unit) {
      case SECONDS -> size >= 1 || size == 0 ? figure(amount) + " s" : figure(amount * 1e3) + " ms";
      case PERCENT -> figure(amount) + "%";
      case BYTES -> String.format(Locale.ROOT, "%,.0f bytes", amount);
      case COUNT ->
          size >= 1e9
              ? figure(amount / 1e9) + " G"
              : size >= 1e6
                  ? figure(amount / 1e6) + " M"
                  : String.format(Locale.ROOT, "%,.0f", amount);
    };
  }

  /** Such as "2 s to 3 s (+50%)". */
  public static String change(double old, double now, Unit unit) {
    Double percent = unit == Unit.PERCENT ? null : percent(old, now);
    return of(old, unit)
        + " to "
        + of(now, unit)
        + (percent == null ? "" : " (" + signed(percent) + ")");
  }

  public static String signed(double percent) {
    return String.format(Locale.ROOT, Math.abs(percent) < 10 ? "%+.1f%%" : "%+.0f%%", percent);
  }

  public static String figure(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }

  static @Nullable Double percent(double old, double now) {
    return old == 0 ? null : Math.round(1000 * (now - old) / old) / 10.0;
  }
}
