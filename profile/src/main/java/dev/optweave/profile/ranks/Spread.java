package dev.optweave.profile.ranks;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a series differ among the ranks that have one.
 *
 * @param deviation the standard deviation of these ranks, as a whole population
 * @param imbalance most ÷ mean − 1; null unless the mean is positive and no value negative
 */
public record Spread(
    double least,
    double lowerQuartile,
    double median,
    double upperQuartile,
    double most,
    double mean,
    double deviation,
    @Nullable Double imbalance,
    int leastRank,
    int mostRank) {
  /** Tukey's fences lie so many interquartile ranges outside the quartiles. */
  private static final double FENCE = 1.5;

  /** Among nearly equal values, a smaller part of the median is no difference worth a look. */
  private static final double NOTABLE = 0.01;

  /** Null if all are missing. */
  public static @Nullable Spread of(double[] values) {
    double[] sorted = Arrays.stream(values).filter(it -> !Double.isNaN(it)).sorted().toArray();
    if (sorted.length == 0) {
      return null;
    }
    double least = sorted[0];
    double most = sorted[sorted.length - 1];
    double mean = Math.clamp(Arrays.stream(sorted).average().orElseThrow(), least, most);
    double variance =
        Arrays.stream(sorted).map(it -> (it - mean) * (it - mean)).average().orElseThrow();
    return new Spread(
        least,
        quantile(sorted, 0.25),
        quantile(sorted, 0.5),
        quantile(sorted, 0.75),
        most,
        mean,
        Math.sqrt(variance),
        mean > 0 && least >= 0 ? most / mean - 1 : null,
        firstWith(values, least),
        firstWith(values, most));
  }

  /** False for a missing value. */
  public boolean isOutlier(double value) {
    double reach = FENCE * (upperQuartile - lowerQuartile);
    return (value < lowerQuartile - reach || value > upperQuartile + reach)
        && Math.abs(value - median) > NOTABLE * Math.abs(median);
  }

  /** Their ranks, the farthest from the median first. */
  public List<Integer> outliers(double[] values) {
    return IntStream.range(0, values.length)
        .filter(rank -> isOutlier(values[rank]))
        .boxed()
        .sorted(Comparator.comparingDouble(rank -> -Math.abs(values[rank] - median)))
        .toList();
  }

  private static double quantile(double[] sorted, double share) {
    double at = share * (sorted.length - 1);
    double below = sorted[(int) at];
    return below + (at - Math.floor(at)) * (sorted[(int) Math.ceil(at)] - below);
  }

  private static int firstWith(double[] values, double value) {
    return IntStream.range(0, values.length)
        .filter(i -> values[i] == value)
        .findFirst()
        .orElseThrow();
  }
}
