package dev.optweave.query.lanes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The columns of a row that something covers, such as the waits of a lane. */
final class Runs {
  private final Viewport viewport;
  private final BitSet covered = new BitSet();

  Runs(Viewport viewport) {
    this.viewport = viewport;
  }

  /** Covers at least a pixel, and gives the time from which more could add to it. */
  long cover(long start, long end) {
    int left = Math.min(viewport.x(start), viewport.width() - 1);
    int right = Math.max(left + 1, viewport.x(end));
    covered.set(left, right);
    return Math.max(end, viewport.time(right));
  }

  /** The left and the right edge of each run. */
  List<Integer> edges() {
    List<Integer> edges = new ArrayList<>();
    for (int x = covered.nextSetBit(0); x >= 0; x = covered.nextSetBit(edges.getLast())) {
      edges.add(x);
      edges.add(covered.nextClearBit(x));
    }
    return edges;
  }
}
