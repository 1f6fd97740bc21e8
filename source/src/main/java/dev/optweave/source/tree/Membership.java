package dev.optweave.source.tree;

import dev.optweave.core.Sorted;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Finds the units that hold a node. */
final class Membership {
  /** For each unit its runs in order, each with its start in the upper half and its end below. */
  private final long[][] runs;

  Membership(List<Unit> units) {
    runs = new long[units.size()][];
    for (int unit = 0; unit < runs.length; unit++) {
      int[] pairs = units.get(unit).runs;
      long[] sorted = new long[pairs.length / 2];
      Arrays.setAll(sorted, i -> ((long) pairs[2 * i] << 32) | pairs[2 * i + 1]);
      Arrays.sort(sorted);
      // Runs overlap where a unit reads a file twice, so each is made to reach as far as any
      // before.
      int reach = 0;
      for (int i = 0; i < sorted.length; i++) {
        reach = Math.max(reach, (int) sorted[i]);
        sorted[i] = (sorted[i] >>> 32 << 32) | reach;
      }
      runs[unit] = sorted;
    }
  }

  BitSet unitsOf(int node) {
    BitSet units = new BitSet();
    for (int unit = 0; unit < runs.length; unit++) {
      int run = Sorted.floor(runs[unit], ((long) node << 32) | Integer.MAX_VALUE);
      if (run >= 0 && node < (int) runs[unit][run]) {
        units.set(unit);
      }
    }
    return units;
  }
}
