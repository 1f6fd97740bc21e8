package dev.optweave.mesh.partition;

import dev.optweave.core.PairIndex;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.mesh.graph.Surroundings;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * For each cell, how many cells of each block lie within the halo's depth. A cell counts for a
 * block while that number is above 0, so what a move does to the totals can be seen nearby. Blocks
 * that lie far apart share one plane of counts, so that a look-up needs no search.
 */
final class Cover {
  /** Weights are held in whole parts of this size, which are summed without a branch. */
  private static final double GRAIN = 1.0 / 1024;

  private final Surroundings surroundings;
  private final int layers;
  private final int[] weights;

  /** The cells within that depth, kept for those that have been on a boundary. */
  private final int[] @Nullable [] balls;

  private final int[] planeOf;

  // By plane and cell: the count, and the block that it is of.
  private final int[][] counts;
  private final int[][] blocks;

  /** Set by {@link #weigh}: the weight that leaves one block's total, and enters the other's. */
  double loss;

  double gain;

  Cover(CellGraph graph, int[] owners, Halos start, double[] weights, int layers) {
    this.layers = layers;
    this.weights =
        Arrays.stream(weights).mapToInt(weight -> (int) Math.round(weight / GRAIN)).toArray();
    surroundings = new Surroundings(graph);
    balls = new int[graph.cells()][];
    planeOf = planes(start);
    int planes = Arrays.stream(planeOf).max().orElseThrow() + 1;
    counts = new int[planes][graph.cells()];
    blocks = new int[planes][graph.cells()];
    for (int cell = 0; cell < owners.length; cell++) {
      add(surroundings.of(new int[] {cell}, layers), owners[cell]);
    }
  }

  /** Two blocks that count one cell are neighbours, or are both neighbours of its owner. */
  private static int[] planes(Halos start) {
    int[] planes = new int[start.blocks().size()];
    BitSet[] takenAround = new BitSet[planes.length];
    Arrays.setAll(takenAround, _ -> new BitSet());
    for (int block = 0; block < planes.length; block++) {
      BitSet taken = (BitSet) takenAround[block].clone();
      start
          .blocks()
          .get(block)
          .neighbours()
          .keySet()
          .forEach(other -> taken.or(takenAround[other]));
      int plane = taken.nextClearBit(0);
      planes[block] = plane;
      takenAround[block].set(plane);
      start
          .blocks()
          .get(block)
          .neighbours()
          .keySet()
          .forEach(other -> takenAround[other].set(plane));
    }
    return planes;
  }

  void weigh(int cell, int from, int to) {
    int[] ofFrom = counts[planeOf[from]];
    int[] ofTo = counts[planeOf[to]];
    long leaving = 0;
    long entering = 0;
    for (int near : ball(cell)) {
      leaving += weights[near] & (ofFrom[near] - 2) >> 31;
      entering += weights[near] & (ofTo[near] - 1) >> 31;
    }
    loss = leaving * GRAIN;
    gain = entering * GRAIN;
  }

  /** False in the rare case that the block has wandered up to another of its plane. */
  boolean hasRoom(int cell, int to) {
    int[] ofTo = counts[planeOf[to]];
    int[] whose = blocks[planeOf[to]];
    int clash = 0;
    for (int near : ball(cell)) {
      clash |= (whose[near] ^ to) & -ofTo[near] >> 31;
    }
    return clash == 0;
  }

  void move(int cell, int from, int to) {
    int[] ofFrom = counts[planeOf[from]];
    for (int near : ball(cell)) {
      ofFrom[near]--;
    }
    add(ball(cell), to);
  }

  /** For each block, how many others own a cell of its halo. */
  int[] neighbours(int[] owners) {
    PairIndex pairs = new PairIndex();
    for (int plane = 0; plane < counts.length; plane++) {
      for (int cell = 0; cell < owners.length; cell++) {
        if (counts[plane][cell] > 0 && blocks[plane][cell] != owners[cell]) {
          pairs.intern(blocks[plane][cell], owners[cell]);
        }
      }
    }
    int[] found = new int[planeOf.length];
    for (int pair = 0; pair < pairs.size(); pair++) {
      found[pairs.first(pair)]++;
    }
    return found;
  }

  private void add(int[] cells, int block) {
    int[] ofBlock = counts[planeOf[block]];
    int[] whose = blocks[planeOf[block]];
    for (int near : cells) {
      ofBlock[near]++;
      whose[near] = block;
    }
  }

  private int[] ball(int cell) {
    int[] ball = balls[cell];
    if (ball == null) {
      ball = surroundings.of(new int[] {cell}, layers);
      balls[cell] = ball;
    }
    return ball;
  }
}
