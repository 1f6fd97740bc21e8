package dev.optweave.mesh.partition;

import dev.optweave.mesh.graph.CellGraph;

/** The owner of each cell while cells move, and which cells may move. */
final class Territories {
  /** A way round a cell that passes more cells than this is not looked for. */
  private static final int MOST_SEARCHED = 24;

  final int[] owners;
  private final CellGraph graph;

  /** By cell, its neighbours in other blocks. */
  private final int[] foreigners;

  private final int[] sizes;
  private final long[] seenIn;
  private final int[] queue = new int[MOST_SEARCHED];
  private long search;

  Territories(CellGraph graph, int[] owners, int blocks) {
    this.graph = graph;
    this.owners = owners;
    foreigners = new int[owners.length];
    seenIn = new long[owners.length];
    sizes = new int[blocks];
    for (int cell = 0; cell < owners.length; cell++) {
      sizes[owners[cell]]++;
      foreigners[cell] = degree(cell) - neighboursIn(cell, owners[cell]);
    }
  }

  boolean isOnBoundary(int cell) {
    return foreigners[cell] > 0;
  }

  /** The block of one of a boundary cell's foreign neighbours. */
  int anyOtherBlock(int cell, Dice dice) {
    int edge = graph.firstEdge(cell) - 1;
    for (int left = dice.below(foreigners[cell]); left >= 0; ) {
      left -= owners[graph.target(++edge)] == owners[cell] ? 0 : 1;
    }
    return owners[graph.target(edge)];
  }

  /** By how many edges a move would lengthen the boundaries. */
  int cutChange(int cell, int to) {
    return degree(cell) - foreigners[cell] - neighboursIn(cell, to);
  }

  /** Whether the cell's block stays in one piece without it, as far as a short search can tell. */
  boolean canSpare(int cell) {
    int block = owners[cell];
    int wanted = degree(cell) - foreigners[cell];
    if (wanted <= 1) {
      return sizes[block] > 1;
    }
    // Its neighbours in the block are marked as sought, and the search starts from one of them.
    long sought = ++search;
    long seen = ++search;
    for (int edge = graph.firstEdge(cell); edge < graph.endEdge(cell); edge++) {
      if (owners[graph.target(edge)] == block) {
        queue[0] = graph.target(edge);
        seenIn[queue[0]] = sought;
      }
    }
    seenIn[cell] = seen;
    seenIn[queue[0]] = seen;
    for (int head = 0, tail = 1; head < tail; head++) {
      for (int edge = graph.firstEdge(queue[head]); edge < graph.endEdge(queue[head]); edge++) {
        int next = graph.target(edge);
        if (owners[next] == block && seenIn[next] != seen) {
          if (seenIn[next] == sought && --wanted == 1) {
            return true;
          }
          seenIn[next] = seen;
          if (tail < queue.length) {
            queue[tail++] = next;
          }
        }
      }
    }
    return false;
  }

  void move(int cell, int to) {
    int from = owners[cell];
    for (int edge = graph.firstEdge(cell); edge < graph.endEdge(cell); edge++) {
      int other = graph.target(edge);
      int change = (owners[other] == from ? 1 : 0) - (owners[other] == to ? 1 : 0);
      foreigners[other] += change;
      foreigners[cell] += change;
    }
    owners[cell] = to;
    sizes[from]--;
    sizes[to]++;
  }

  private int degree(int cell) {
    return graph.endEdge(cell) - graph.firstEdge(cell);
  }

  private int neighboursIn(int cell, int block) {
    int count = 0;
    for (int edge = graph.firstEdge(cell); edge < graph.endEdge(cell); edge++) {
      count += owners[graph.target(edge)] == block ? 1 : 0;
    }
    return count;
  }
}
