package dev.optweave.mesh.partition;

import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.mesh.graph.Partition;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Lowers the cost of the costliest block, halo included, by moving boundary cells. Each block has a
 * price for what it takes on, which rises while it is above the median; a Metropolis rule then
 * accepts moves by what they do to the priced totals. It uses one thread and strict arithmetic, so
 * that a seed decides the result.
 */
public final class Annealing {
  /** Moves that are tried at an effort of 1: so many for each cell, and no fewer than the other. */
  private static final long TRIES_PER_CELL = 170;

  private static final long FEWEST_TRIES = 3_000_000;

  private static final int SWEEPS_PER_RECOUNT = 8;

  private static final double FIRST_HEAT = 3;
  private static final double LAST_HEAT = 0.5;

  /**
   * How far above the median a total must be to add 1 to its block's price, at first and at last.
   */
  private static final double FIRST_SLACK = 30;

  private static final double LAST_SLACK = 10;
  private static final double DRIFT = 0.0005;
  private static final double LOWEST_BASE = 0.3;
  private static final double HIGHEST_BASE = 3;
  private static final double CUT_PRICE = 0.5;

  /** Evenly spread values of -ln(u), which a move's price over the heat must stay below. */
  private static final double[] LUCK =
      IntStream.range(0, 4096).mapToDouble(i -> -StrictMath.log((i + 0.5) / 4096)).toArray();

  private final CostModel model;
  private final Dice dice;
  private final double[] weights;
  private final Territories territories;
  private final Cover cover;
  private final double[] totals;
  private final double[] basePrices;
  private int[] neighbours;

  /** The cells are renumbered block by block, since a sweep then stays in the processor's cache. */
  private Annealing(
      CellGraph graph, Partition start, int[] order, CostModel model, int layers, Dice dice) {
    this.model = model;
    this.dice = dice;
    CellGraph ordered = graph.restrictedTo(order);
    int[] owners = Arrays.stream(order).map(start::blockOf).toArray();
    weights = model.weightsOf(order);
    territories = new Territories(ordered, owners, start.blocks());
    Halos halos = new Halos(graph, start, layers);
    cover = new Cover(ordered, owners, halos, weights, layers);
    totals = model.costs(halos);
    neighbours = cover.neighbours(owners);
    basePrices = CostModel.equalWeights(start.blocks());
  }

  /** The bisection that the same seed starts from. */
  public static Partition start(CellGraph graph, int blocks, CostModel model, long seed) {
    return Bisection.of(graph, model, blocks, new Dice(seed));
  }

  /** No block becomes empty or falls into more pieces. The time grows with the effort. */
  public static Partition improve(
      CellGraph graph, Partition start, CostModel model, int layers, long seed, double effort) {
    int[] order =
        IntStream.range(0, start.blocks())
            .flatMap(block -> Arrays.stream(start.cellsOf(block)))
            .toArray();
    int[] best =
        new Annealing(graph, start, order, model, layers, new Dice(seed))
            .run((long) (effort * Math.max(FEWEST_TRIES, TRIES_PER_CELL * graph.cells())));
    int[] owners = new int[order.length];
    for (int i = 0; i < order.length; i++) {
      owners[order[i]] = best[i];
    }
    return new Partition(owners, start.blocks());
  }

  private int[] run(long budget) {
    int[] best = territories.owners.clone();
    double lowest = Double.POSITIVE_INFINITY;
    long spent = 0;
    for (int sweep = 0; ; sweep++) {
      double[] sorted = totals.clone();
      Arrays.sort(sorted);
      if (sorted[sorted.length - 1] <= lowest) {
        lowest = sorted[sorted.length - 1];
        System.arraycopy(territories.owners, 0, best, 0, best.length);
      }
      if (spent >= budget) {
        return best;
      }
      double median = sorted[sorted.length / 2];
      for (int block = 0; block < totals.length; block++) {
        basePrices[block] =
            Math.clamp(
                basePrices[block] + DRIFT * (totals[block] - median), LOWEST_BASE, HIGHEST_BASE);
      }
      double progress = (double) spent / budget;
      int tried =
          sweep(
              median,
              between(FIRST_HEAT, LAST_HEAT, progress),
              between(FIRST_SLACK, LAST_SLACK, progress));
      spent = tried == 0 ? budget : spent + tried;
      if (model.perNeighbour() > 0 && sweep % SWEEPS_PER_RECOUNT == 0) {
        recountNeighbours();
      }
    }
  }

  /** Returns how many moves it tried. */
  private int sweep(double median, double heat, double slack) {
    int tried = 0;
    for (int cell = 0; cell < weights.length; cell++) {
      if (territories.isOnBoundary(cell)) {
        tryMove(cell, median, heat, slack);
        tried++;
      }
    }
    return tried;
  }

  private void tryMove(int cell, double median, double heat, double slack) {
    int from = territories.owners[cell];
    int to = territories.anyOtherBlock(cell, dice);
    cover.weigh(cell, from, to);
    double owning = (1 - model.haloShare()) * weights[cell];
    double gain = model.haloShare() * cover.gain + owning;
    double loss = model.haloShare() * cover.loss + owning;
    double price =
        price(to, median, slack) * gain
            - price(from, median, slack) * loss
            + CUT_PRICE * territories.cutChange(cell, to);
    if (price < heat * LUCK[dice.below(LUCK.length)]
        && territories.canSpare(cell)
        && cover.hasRoom(cell, to)) {
      cover.move(cell, from, to);
      territories.move(cell, to);
      totals[to] += gain;
      totals[from] -= loss;
    }
  }

  private double price(int block, double median, double slack) {
    return basePrices[block] + (totals[block] - median) / slack;
  }

  private void recountNeighbours() {
    int[] now = cover.neighbours(territories.owners);
    for (int block = 0; block < now.length; block++) {
      totals[block] += model.perNeighbour() * (now[block] - neighbours[block]);
    }
    neighbours = now;
  }

  private static double between(double first, double last, double progress) {
    return first * StrictMath.pow(last / first, progress);
  }
}
