package dev.optweave.profile.ranks;

import java.util.stream.IntStream;

/**
 * A linear correlation over the ranks that have all the values in question.
 *
 * @param r from −1 to 1; NaN if a series doesn't vary, or too few ranks have values
 * @param freedom the ranks, less 3 and less the series held fixed, as Fisher's z needs it
 */
record Pearson(double r, int freedom) {
  /** What is left of a variance below this part of it is rounding. */
  private static final double ROUNDING = 1e-10;

  static Pearson of(double[] x, double[] y) {
    int[] ranks = IntStream.range(0, x.length).filter(i -> !Double.isNaN(x[i] + y[i])).toArray();
    return new Pearson(ranks.length < 3 ? Double.NaN : over(ranks, x, y), ranks.length - 3);
  }

  /** What remains with a third held fixed: nothing, if that accounts for either in full. */
  static Pearson partial(double[] x, double[] y, double[] held) {
    int[] ranks =
        IntStream.range(0, x.length).filter(i -> !Double.isNaN(x[i] + y[i] + held[i])).toArray();
    if (ranks.length < 4) {
      return new Pearson(Double.NaN, 0);
    }
    double xh = over(ranks, x, held);
    double yh = over(ranks, y, held);
    boolean isAccountedFor = 1 - xh * xh < ROUNDING || 1 - yh * yh < ROUNDING;
    double r =
        isAccountedFor
            ? 0
            : (over(ranks, x, y) - xh * yh) / Math.sqrt((1 - xh * xh) * (1 - yh * yh));
    return new Pearson(Math.clamp(r, -1, 1), ranks.length - 4);
  }

  double strength() {
    return Math.abs(r);
  }

  /**
   * How likely chance alone gives one as strong, by Fisher's z and a close fit of the normal tail.
   */
  double chance() {
    if (freedom < 1 || Double.isNaN(r)) {
      return 1;
    }
    double z = 0.5 * Math.log((1 + strength()) / (1 - strength())) * Math.sqrt(freedom);
    double density = Math.exp(-z * z / 2) / Math.sqrt(2 * Math.PI);
    return Math.min(1, 2 * density / (0.661 * z + 0.339 * Math.sqrt(z * z + 5.51)));
  }

  /** It counts from the first value, so that a constant series has a variance of exactly 0. */
  private static double over(int[] ranks, double[] x, double[] y) {
    double firstX = x[ranks[0]];
    double firstY = y[ranks[0]];
    double meanX = 0;
    double meanY = 0;
    for (int rank : ranks) {
      meanX += (x[rank] - firstX) / ranks.length;
      meanY += (y[rank] - firstY) / ranks.length;
    }
    double xx = 0;
    double yy = 0;
    double xy = 0;
    for (int rank : ranks) {
      double dx = x[rank] - firstX - meanX;
      double dy = y[rank] - firstY - meanY;
      xx += dx * dx;
      yy += dy * dy;
      xy += dx * dy;
    }
    return Math.clamp(xy / (Math.sqrt(xx) * Math.sqrt(yy)), -1, 1);
  }
}
