package dev.optweave.core;

import java.util.Arrays;

/** Numbers the distinct pairs of an int and a long from 0, without an object for each. */
public final class PairIndex {
  // Bare arrays, as a profile asks for each of its samples. They are half as long as the slots.
  private int[] firsts = new int[8];
  private long[] seconds = new long[8];
  private int[] slots = empty(16);
  private int size;

  public int size() {
    return size;
  }

  public int first(int id) {
    return firsts[id];
  }

  public long second(int id) {
    return seconds[id];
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
    int id = size++;
    slots[slot] = id;
    firsts[id] = first;
    seconds[id] = second;
    if (size == firsts.length) {
      firsts = Arrays.copyOf(firsts, size * 2);
      seconds = Arrays.copyOf(seconds, size * 2);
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
    for (int id; (id = slots[slot]) >= 0 && (seconds[id] != second || firsts[id] != first); ) {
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
