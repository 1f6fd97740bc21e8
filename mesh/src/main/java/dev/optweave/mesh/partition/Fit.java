package dev.optweave.mesh.partition;

import dev.optweave.mesh.graph.Halos;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The cost model that best explains the times of a run's ranks, by least squares.
 *
 * @param byDepth whether a cell weighs as much as it has levels
 * @param explained the share of the variance between ranks that the model accounts for
 */
public record Fit(CostModel model, boolean byDepth, double explained) {
  /** With fewer ranks, any model fits. */
  public static final int FEWEST_RANKS = 4;

  private record Candidate(Fit fit, double score) {}

  /**
   * Tries cells and levels, with and without a price of their own for the halo and for neighbours.
   * A further term must earn its place (by the Bayesian criterion), and no price may be negative.
   *
   * @param times by rank; NaN where it is missing
   */
  public static Optional<Fit> of(Halos halos, double[] times, double @Nullable [] depths) {
    List<Candidate> candidates = new ArrayList<>();
    addCandidates(
        halos, times, CostModel.equalWeights(halos.partition().cells()), false, candidates);
    if (depths != null) {
      addCandidates(halos, times, depths, true, candidates);
    }
    return candidates.stream()
        .min(Comparator.comparingDouble(Candidate::score))
        .map(Candidate::fit);
  }

  private static void addCandidates(
      Halos halos, double[] times, double[] weights, boolean byDepth, List<Candidate> into) {
    int[] ranks =
        IntStream.range(0, times.length).filter(rank -> !Double.isNaN(times[rank])).toArray();
    double[] measured = Arrays.stream(ranks).mapToDouble(rank -> times[rank]).toArray();
    double[] owned = byRank(new CostModel(weights, 0, 0), halos, times.length, ranks);
    double[] total = byRank(new CostModel(weights, 1, 0), halos, times.length, ranks);
    double[] neighbours =
        less(byRank(new CostModel(weights, 0, 1), halos, times.length, ranks), owned, 1);
    double mean = Arrays.stream(measured).average().orElse(0);
    double[] spread = Arrays.stream(measured).map(time -> time - mean).toArray();
    for (boolean haloApart : List.of(false, true)) {
      for (boolean withNeighbours : List.of(false, true)) {
        List<double[]> terms =
            new ArrayList<>(haloApart ? List.of(owned, less(total, owned, 1)) : List.of(total));
        if (withNeighbours) {
          terms.add(neighbours);
        }
        double[] prices = leastSquares(terms, measured);
        if (ranks.length >= FEWEST_RANKS + 2 * (terms.size() - 1)
            && Arrays.stream(prices).allMatch(price -> price > 0)) {
          double[] left = measured;
          for (int term = 0; term < prices.length; term++) {
            left = less(left, terms.get(term), prices[term]);
          }
          CostModel model =
              new CostModel(
                  weights,
                  haloApart ? prices[1] / prices[0] : 1,
                  withNeighbours ? prices[prices.length - 1] / prices[0] : 0);
          double error = dot(left, left);
          double score =
              ranks.length * StrictMath.log(error) + prices.length * StrictMath.log(ranks.length);
          into.add(
              new Candidate(
                  new Fit(
                      model,
                      byDepth,
                      error < dot(spread, spread) ? 1 - error / dot(spread, spread) : 0),
                  score));
        }
      }
    }
  }

  private static double[] byRank(CostModel model, Halos halos, int count, int[] ranks) {
    double[] costs = model.costs(halos);
    double[] sums = new double[count];
    for (int block = 0; block < costs.length; block++) {
      sums[halos.partition().rankOf(block, count)] += costs[block];
    }
    return Arrays.stream(ranks).mapToDouble(rank -> sums[rank]).toArray();
  }

  /** By the normal equations, which need no pivoting. Terms that depend on one another give NaN. */
  private static double[] leastSquares(List<double[]> terms, double[] measured) {
    int size = terms.size();
    double[][] rows = new double[size][size + 1];
    for (int i = 0; i < size; i++) {
      for (int j = 0; j <= size; j++) {
        rows[i][j] = dot(terms.get(i), j < size ? terms.get(j) : measured);
      }
    }
    for (int pivot = 0; pivot < size; pivot++) {
      boolean dependent = rows[pivot][pivot] <= 1e-9 * dot(terms.get(pivot), terms.get(pivot));
      for (int i = 0; i < size; i++) {
        if (i != pivot) {
          rows[i] =
              less(
                  rows[i],
                  rows[pivot],
                  dependent ? Double.NaN : rows[i][pivot] / rows[pivot][pivot]);
        }
      }
    }
    return IntStream.range(0, size).mapToDouble(i -> rows[i][size] / rows[i][i]).toArray();
  }

  private static double[] less(double[] values, double[] others, double factor) {
    return IntStream.range(0, values.length)
        .mapToDouble(i -> values[i] - factor * others[i])
        .toArray();
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
