package dev.optweave.query.diff;

import java.util.Arrays;

/**
 * Tells a change in a measurement from chance, by Welch's t-test. The intervals of all amounts that
 * are tested together hold at once with 95% confidence (Bonferroni), so many rows raise no more
 * false alarms than one.
 *
 * @param tests how many amounts are tested together
 * @param drift by what factor the machine itself seems slower in the new runs
 * @param isChanceAlone whether both sides ran the same program in the same way
 */
record Noise(int tests, double thresholdPercent, double drift, boolean isChanceAlone) {
  private static final double RISK = 0.05;
  private static final int MOST_DEGREES = 200;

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

    double varianceOfMean() {
      double mean = mean();
      return Arrays.stream(values).map(it -> (it - mean) * (it - mean)).sum()
          / (values.length - 1)
          / values.length;
    }
  }

  Measure judge(Amounts.Unit unit, Series old, Series now) {
    double before = old.mean();
    double after = now.mean();
    double change = after - before;
    double risk = RISK / Math.max(1, tests);
    // A few repeats can agree by luck, but counts of samples vary at least as Poisson says.
    double margin =
        quantile(risk, MOST_DEGREES)
            * Math.sqrt(samplingVariance(old, now) + samplingVariance(now, old));
    boolean isRepeated = old.values.length > 1 && now.values.length > 1;
    if (isRepeated) {
      double a = old.varianceOfMean();
      double b = now.varianceOfMean();
      if (a + b > 0) {
        double degrees =
            (a + b) * (a + b) / (a * a / (old.values.length - 1) + b * b / (now.values.length - 1));
        margin =
            Math.max(
                margin,
                quantile(risk, Math.clamp((long) (degrees + 1e-9), 1, MOST_DEGREES))
                    * Math.sqrt(a + b));
      }
    }
    double unexplained =
        change > 0 ? after - before * Math.max(1, drift) : before * Math.min(1, drift) - after;
    Measure.Verdict verdict;
    if (isChanceAlone || unexplained <= margin || unexplained <= before * thresholdPercent / 100) {
      verdict = Measure.Verdict.WITHIN_NOISE;
    } else {
      verdict =
          !isRepeated
              ? Measure.Verdict.UNREPEATED
              : change > 0 ? Measure.Verdict.INCREASED : Measure.Verdict.DECREASED;
    }
    return new Measure(
        unit,
        before,
        after,
        change,
        Amounts.percent(before, after),
        isRepeated ? change - margin : null,
        isRepeated ? change + margin : null,
        verdict);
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
