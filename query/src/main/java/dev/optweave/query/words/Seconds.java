package dev.optweave.query.words;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** Lengths of time in words, for tables and sentences. */
public final class Seconds {
  private static final List<String> UNITS = List.of("s", "ms", "us", "ns");

  private Seconds() {}

  /** With three digits, such as "20.1 ms". */
  public static String text(double seconds) {
    BigDecimal value = BigDecimal.valueOf(seconds).round(new MathContext(3));
    int unit = 0;
    while (unit < UNITS.size() - 1
        && value.signum() != 0
        && value.abs().compareTo(BigDecimal.ONE) < 0) {
      value = value.movePointRight(3);
      unit++;
    }
    double size = Math.abs(value.doubleValue());
    int decimals = size >= 100 || size == 0 || unit == UNITS.size() - 1 ? 0 : size >= 10 ? 1 : 2;
    return value.setScale(decimals, RoundingMode.HALF_EVEN).toPlainString() + " " + UNITS.get(unit);
  }
}
