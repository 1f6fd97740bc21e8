package dev.optweave.binary.dwarf;

import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.core.Sorted;
import java.util.Arrays;

/** Finds the owners of the address ranges that hold an address. The ranges may overlap. */
final class RangeIndex {
  static final RangeIndex EMPTY = new RangeIndex(new LongList(), new IntList());

  private final long[] starts;
  private final long[] ends;
  private final long[] furthestEnds;
  private final int[] owners;

  /** Indexes ranges, given as the start and end of each in turn, and the owner of each. */
  RangeIndex(LongList bounds, IntList rangeOwners) {
    int count = rangeOwners.size();
    long[] unsorted = new long[count];
    for (int i = 0; i < count; i++) {
      unsorted[i] = bounds.get(2 * i);
    }
    int[] order = Sorted.order(unsorted);
    starts = new long[count];
    ends = new long[count];
    furthestEnds = new long[count];
    owners = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = unsorted[order[i]];
      ends[i] = bounds.get(2 * order[i] + 1);
      furthestEnds[i] = i == 0 ? ends[i] : Math.max(ends[i], furthestEnds[i - 1]);
      owners[i] = rangeOwners.get(order[i]);
    }
  }

  /** The owners at an address, in rising order. */
  int[] ownersAt(long address) {
    IntList found = new IntList(2);
    for (int i = Sorted.floor(starts, address); i >= 0 && furthestEnds[i] > address; i--) {
      if (ends[i] > address) {
        found.add(owners[i]);
      }
    }
    int[] all = found.toArray();
    Arrays.sort(all);
    int distinct = 0;
    for (int owner : all) {
      if (distinct == 0 || all[distinct - 1] != owner) {
        all[distinct++] = owner;
      }
    }
    return distinct == all.length ? all : Arrays.copyOf(all, distinct);
  }
}
