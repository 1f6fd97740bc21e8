package dev.optweave.query.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An amount in both builds or runs. Of repeated runs, it is the mean.
 *
 * @param low with {@code high}, the confidence interval of the change; null where it is exact, or
 *     where a run was not repeated
 */
public record Measure(
    Amounts.Unit unit,
    double old,
    @JsonProperty("new") double now,
    double change,
    @Nullable Double percent,
    @Nullable Double low,
    @Nullable Double high,
    Verdict verdict) {
  public enum Verdict {
    INCREASED,
    DECREASED,
    /** Chance explains it, or it is below the threshold. */
    WITHIN_NOISE,
    /** It is more than sampling explains, but how much runs differ by chance is unknown. */
    UNREPEATED,
    /** It is exact, and below the threshold. */
    UNCHANGED
  }

  static Measure exact(Amounts.Unit unit, double old, double now, double thresholdPercent) {
    boolean differs = Math.abs(now - old) > old * thresholdPercent / 100;
    Verdict verdict =
        !differs ? Verdict.UNCHANGED : now > old ? Verdict.INCREASED : Verdict.DECREASED;
    return new Measure(unit, old, now, now - old, Amounts.percent(old, now), null, null, verdict);
  }

  /** Such as "2 s to 3 s (+50%), interval +900 ms to +1.1 s". */
  public String describe() {
    String text = Amounts.change(old, now, unit);
    if (low != null && high != null) {
      text += ", interval %s to %s".formatted(signed(low), signed(high));
    }
    return switch (verdict) {
      case WITHIN_NOISE -> text + ", within noise";
      case UNREPEATED -> text + ", not repeated";
      case INCREASED, DECREASED, UNCHANGED -> text;
    };
  }

  private String signed(double amount) {
    return (amount < 0 ? "" : "+") + Amounts.of(amount, unit);
  }

  Measure as(Verdict other) {
    return new Measure(unit, old, now, change, percent, low, high, other);
  }

  List<Detail> details(Change increase, Change decrease) {
    return verdict == Verdict.INCREASED || verdict == Verdict.DECREASED
        ? List.of(
            Detail.ofMeasure(
                verdict == Verdict.INCREASED ? increase : decrease, describe(), old, now))
        : List.of();
  }
}
