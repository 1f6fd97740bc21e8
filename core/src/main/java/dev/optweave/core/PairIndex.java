package dev.optweave.core;

import java.util.Arrays;

/** Numbers the distinct pairs of an int and a long from 0, without an object for each. */
public final class PairIndex {
  private final IntList firsts = new IntList();
  private final LongList seconds = new LongList();
  private int[] slots = empty(16);

  public int size() {
    return firsts.size();
  }

  public int first(int id) {
    return firsts.get(id);
  }

  public long second(int id) {
    return seconds.get(id);
  }

  /** The pair's number, or -1 if it was never interned. */
  public int find(int first, long second) {
    return slots[slotOf(first, second)];
  }

  public int intern(int first, long second) {
    int slot = slotOf(first, second);
    if (slots[slot] >= 0) {
      return slots[slot];
    }
    int id = size();
    slots[slot] = id;
    firsts.add(first);
    seconds.add(second);
    if (size() > slots.length / 2) {
      slots = empty(slots.length * 2);
      for (int old = 0; old < size(); old++) {
        slots[slotOf(first(old), second(old))] = old;
      }
    }
    return id;
  }

  private int slotOf(int first, long second) {
    long hash = (second * 0x9e3779b97f4a7c15L + first) * 0xbf58476d1ce4e5b9L;
    int mask = slots.length - 1;
    int slot = (int) (hash >>> 33) & mask;
    while (slots[slot] >= 0 && (second(slots[slot]) != second || first(slots[slot]) != first)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private static int[] empty(int size) {
    int[] slots = new int[size];
    Arrays.fill(slots, -1);
    return slots;
  }
}
