package dev.optweave.profile;

import java.util.Arrays;

/** How many samples each stack has of each event, and their weight. It grows as it is added to. */
public final class StackSums {
  /** By event, then a stack's samples beside its weight. */
  private long[][] sums = {};

  public void add(int event, int stack, long samples, long weight) {
    if (!has(event, stack)) {
      grow(event, stack);
    }
    long[] ofEvent = sums[event];
    ofEvent[2 * stack] += samples;
    ofEvent[2 * stack + 1] += weight;
  }

  public long samples(int event, int stack) {
    return has(event, stack) ? sums[event][2 * stack] : 0;
  }

  public long weight(int event, int stack) {
    return has(event, stack) ? sums[event][2 * stack + 1] : 0;
  }

  private boolean has(int event, int stack) {
    return event < sums.length && 2 * stack < sums[event].length;
  }

  private void grow(int event, int stack) {
    while (sums.length <= event) {
      sums = Arrays.copyOf(sums, sums.length + 1);
      sums[sums.length - 1] = new long[0];
    }
    sums[event] = Arrays.copyOf(sums[event], 2 * (stack + 1 + stack / 2));
  }
}
