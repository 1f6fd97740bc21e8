package dev.optweave.source.program;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Numbered items, sorted into numbered groups. Those of a group keep their order. */
public final class Groups {
  private final int[] starts;
  private final int[] items;

  /** An item whose group is negative is left out. */
  public Groups(int groups, int itemCount, IntUnaryOperator groupOf) {
    starts = new int[groups + 1];
    for (int item = 0; item < itemCount; item++) {
      int group = groupOf.applyAsInt(item);
      if (group >= 0) {
        starts[group]++;
      }
    }
    for (int group = 0; group < groups; group++) {
      starts[group + 1] += starts[group];
    }
    items = new int[starts[groups]];
    for (int item = itemCount - 1; item >= 0; item--) {
      int group = groupOf.applyAsInt(item);
      if (group >= 0) {
        items[--starts[group]] = item;
      }
    }
  }

  public IntStream of(int group) {
    return Arrays.stream(items, starts[group], starts[group + 1]);
  }

  public int size(int group) {
    return starts[group + 1] - starts[group];
  }

  public int get(int group, int index) {
    return items[starts[group] + index];
  }
}
