package dev.optweave.mesh.partition;

import dev.optweave.mesh.graph.Halos;
import java.util.Arrays;

/** What a block costs: the weights of its cells, a share of its halo's, and its neighbours. */
public final class CostModel {
  private final double[] weights;
  private final double haloShare;
  private final double perNeighbour;

  /**
   * Costs count in cells of mean weight.
   *
   * @param weights by cell, in any unit; none is negative and not all are 0
   * @param haloShare what a cell costs in a halo, beside what it costs its owner
   */
  public CostModel(double[] weights, double haloShare, double perNeighbour) {
    double sum = 0;
    for (double weight : weights) {
      sum += weight;
    }
    double mean = sum / weights.length;
    this.weights = Arrays.stream(weights).map(weight -> weight / mean).toArray();
    this.haloShare = haloShare;
    this.perNeighbour = perNeighbour;
  }

  /** Each cell, owned or not, costs the same. */
  public static CostModel ofCells(int cells) {
    return new CostModel(equalWeights(cells), 1, 0);
  }

  public static double[] equalWeights(int cells) {
    double[] weights = new double[cells];
    Arrays.fill(weights, 1);
    return weights;
  }

  public double haloShare() {
    return haloShare;
  }

  public double perNeighbour() {
    return perNeighbour;
  }

  /** By block. */
  public double[] costs(Halos halos) {
    double[] costs = halos.sumsWithHalo(weights);
    for (int block = 0; block < costs.length; block++) {
      costs[block] =
          haloShare * costs[block] + perNeighbour * halos.blocks().get(block).neighbours().size();
    }
    for (int cell = 0; cell < weights.length; cell++) {
      costs[halos.partition().blockOf(cell)] += (1 - haloShare) * weights[cell];
    }
    return costs;
  }

  double[] weightsOf(int[] cells) {
    return Arrays.stream(cells).mapToDouble(cell -> weights[cell]).toArray();
  }
}
