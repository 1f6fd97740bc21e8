package dev.optweave.query.diff;

import java.util.Arrays;

/**
 * Tells a change in a measurement from chance, by Student's t-test. The intervals of all amounts
 * that are tested together hold at once with 95% confidence (Bonferroni), so many rows raise no
 * more false alarms than one.
 *
 * @param tests how many amounts are tested together
 * @param leastDrift with {@code mostDrift}, the factors from old to new that the machine may cause
 */
record Noise(int tests, double thresholdPercent, double leastDrift, double mostDrift) {
  private static final double RISK = 0.05;
  private static final int MOST_DEGREES = 200;

  /** Two repeats of many rows can give an interval that no number holds. */
  private static final double WIDEST_FACTOR = 1000;

  /**
   * An amount in each repeat.
   *
   * @param samples of all repeats together, which it was estimated from; 0 if it was not sampled
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Series(double[] values, long samples) {
    double mean() {
      return Arrays.stream(values).average().orElse(0);
    }

    private boolean isPositive() {
      return Arrays.stream(values).allMatch(it -> it > 0);
    }

    private Series logarithms() {
      return new Series(Arrays.stream(values).map(Math::log).toArray(), samples);
    }

    private double squares() {
      double mean = mean();
      return Arrays.stream(values).map(it -> (it - mean) * (it - mean)).sum();
    }
  }

  /** One for which any change is the machine's. */
  Noise explainingAll() {
    return new Noise(tests, thresholdPercent, 0, Double.MAX_VALUE);
  }

  Measure judge(Amounts.Unit unit, Series old, Series now) {
    double before = old.mean();
    double after = now.mean();
    double least;
    double most;
    // A machine slows code by a factor, so logarithms vary alike on both sides.
    if (old.isPositive() && now.isPositive()) {
      double sampling =
          old.samples == 0 || now.samples == 0 ? 0 : 1.0 / old.samples + 1.0 / now.samples;
      double factor =
          Math.min(WIDEST_FACTOR, Math.exp(margin(old.logarithms(), now.logarithms(), sampling)));
      least = after / factor;
      most = after * factor;
    } else {
      double margin = margin(old, now, samplingVariance(old, now) + samplingVariance(now, old));
      least = after - margin;
      most = after + margin;
    }
    double threshold = thresholdPercent / 100;
    boolean isReal =
        leastDrift > 0
            && (after > before
                ? least > before * mostDrift && after > before * (mostDrift + threshold)
                : most < before * leastDrift && after < before * (leastDrift - threshold));
    boolean isRepeated = isRepeated(old, now);
    Measure.Verdict verdict =
        after > before ? Measure.Verdict.INCREASED : Measure.Verdict.DECREASED;
    return new Measure(
        unit,
        before,
        after,
        after - before,
        Amounts.percent(before, after),
        isRepeated ? least - before : null,
        isRepeated ? most - before : null,
        !isReal ? Measure.Verdict.WITHIN_NOISE : isRepeated ? verdict : Measure.Verdict.UNREPEATED);
  }

  /** A few repeats can agree by luck, but counts of samples vary at least as Poisson says. */
  private double margin(Series old, Series now, double samplingVariance) {
    double risk = RISK / tests;
    double margin = quantile(risk, MOST_DEGREES) * Math.sqrt(samplingVariance);
    if (!isRepeated(old, now)) {
      return margin;
    }
    int degrees = old.values.length + now.values.length - 2;
    double variance = (old.squares() + now.squares()) / degrees;
    double error = Math.sqrt(variance / old.values.length + variance / now.values.length);
    return Math.max(margin, quantile(risk, Math.min(degrees, MOST_DEGREES)) * error);
  }

  private static boolean isRepeated(Series old, Series now) {
    return old.values.length > 1 && now.values.length > 1;
  }

  /** No sample at all is as uncertain as one, whose weight the other side tells. */
  private static double samplingVariance(Series own, Series other) {
    Series known = own.samples > 0 ? own : other;
    double weight = known.samples == 0 ? 0 : known.mean() / known.samples;
    return weight * weight * Math.max(1, own.samples);
  }

  /** The t that Student's distribution exceeds, either way, with the given probability. */
  static double quantile(double risk, int degrees) {
    double low = 0;
    double high = Math.PI / 2;
    for (int step = 0; step < 60; step++) {
      double angle = (low + high) / 2;
      if (within(angle, degrees) < 1 - risk) {
        low = angle;
      } else {
        high = angle;
      }
    }
    return Math.sqrt(degrees) * Math.tan(high);
  }

  /** The probability of |t| below √degrees × tan(angle), which is a finite series in its cosine. */
  private static double within(double angle, int degrees) {
    double cosine = Math.cos(angle);
    boolean isOdd = degrees % 2 == 1;
    double sum = 0;
    double term = isOdd ? cosine : 1;
    for (int power = degrees % 2; power <= degrees - 2; power += 2) {
      sum += term;
      term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return isOdd ? 2 / Math.PI * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
  }
}
