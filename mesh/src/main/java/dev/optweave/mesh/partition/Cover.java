package dev.optweave.mesh.partition;

import dev.optweave.core.PairIndex;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.graph.Surroundings;
import org.jspecify.annotations.Nullable;

/**
 * For each cell, how many cells of each block lie within the halo's depth. A cell counts for a
 * block while that number is above 0, so what a move does to the totals can be seen nearby.
 */
final class Cover {
  private static final int FIRST_STRIDE = 8;

  private final Surroundings surroundings;
  private final int layers;
  private final double[] weights;

  /** The cells within that depth, kept for those that have been on a boundary. */
  private final int[] @Nullable [] balls;

  /** Each cell's pairs of block and count. A count of 0 ends them, and there always is one. */
  private int[] table;

  private int stride = FIRST_STRIDE;

  /** Set by {@link #weigh}: the weight that leaves one block's total, and enters the other's. */
  double loss;

  double gain;

  Cover(CellGraph graph, int[] owners, double[] weights, int layers) {
    this.layers = layers;
    this.weights = weights;
    surroundings = new Surroundings(graph);
    balls = new int[graph.cells()][];
    table = new int[Math.multiplyExact(graph.cells(), stride)];
    for (int cell = 0; cell < owners.length; cell++) {
      for (int near : surroundings.of(new int[] {cell}, layers)) {
        add(cell, owners[near]);
      }
    }
  }

  void weigh(int cell, int from, int to) {
    double leaving = 0;
    double entering = 0;
    for (int near : ball(cell)) {
      boolean covered = false;
      for (int at = near * stride; table[at + 1] != 0; at += 2) {
        covered |= table[at] == to;
        if (table[at] == from && table[at + 1] == 1) {
          leaving += weights[near];
        }
      }
      entering += covered ? 0 : weights[near];
    }
    loss = leaving;
    gain = entering;
  }

  void move(int cell, int from, int to) {
    for (int near : ball(cell)) {
      remove(near, from);
      add(near, to);
    }
  }

  /** For each block, how many others own a cell of its halo. */
  int[] neighbours(int[] owners, int blocks) {
    PairIndex pairs = new PairIndex();
    for (int cell = 0; cell < owners.length; cell++) {
      for (int at = cell * stride; table[at + 1] != 0; at += 2) {
        if (table[at] != owners[cell]) {
          pairs.intern(table[at], owners[cell]);
        }
      }
    }
    int[] counts = new int[blocks];
    for (int pair = 0; pair < pairs.size(); pair++) {
      counts[pairs.first(pair)]++;
    }
    return counts;
  }

  private int[] ball(int cell) {
    int[] ball = balls[cell];
    if (ball == null) {
      ball = surroundings.of(new int[] {cell}, layers);
      balls[cell] = ball;
    }
    return ball;
  }

  /** The block's pair, or the empty one after the last. */
  private int find(int cell, int block) {
    int at = cell * stride;
    while (table[at + 1] != 0 && table[at] != block) {
      at += 2;
    }
    return at;
  }

  private void add(int cell, int block) {
    int at = find(cell, block);
    table[at] = block;
    table[at + 1]++;
    if (at + 2 == (cell + 1) * stride) {
      widen();
    }
  }

  private void remove(int cell, int block) {
    int at = find(cell, block);
    if (table[at + 1] > 1) {
      table[at + 1]--;
      return;
    }
    int last = find(cell, -1) - 2;
    table[at] = table[last];
    table[at + 1] = table[last + 1];
    table[last + 1] = 0;
  }

  private void widen() {
    int[] wider = new int[Math.multiplyExact(balls.length, stride + FIRST_STRIDE)];
    for (int cell = 0; cell < balls.length; cell++) {
      System.arraycopy(table, cell * stride, wider, cell * (stride + FIRST_STRIDE), stride);
    }
    table = wider;
    stride += FIRST_STRIDE;
  }
}
