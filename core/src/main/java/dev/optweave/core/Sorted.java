package dev.optweave.core;

/** Sorts columns, and searches in sorted ones. */
public final class Sorted {
  private Sorted() {}

  /** The last index whose value is at most the key, or -1. */
  public static int floor(long[] column, long key) {
    int low = 0;
    int high = column.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (column[middle] <= key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  /** The last index whose value is at most the key, or -1. */
  public static int floor(int[] column, int key) {
    int low = 0;
    int high = column.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (column[middle] <= key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low - 1;
  }

  /**
   * The indexes of keys in rising order of key. Equal keys stay in their order. It sorts by radix,
   * whose few short loops are compiled at once in a JVM that has just started.
   */
  public static int[] order(long[] keys) {
    int[] order = new int[keys.length];
    long differing = 0;
    for (int i = 0; i < keys.length; i++) {
      order[i] = i;
      differing |= keys[i] ^ keys[0];
    }
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      if ((differing >>> shift & 0xff) != 0) {
        order = byByte(keys, order, shift);
      }
    }
    return order;
  }

  private static int[] byByte(long[] keys, int[] order, int shift) {
    int[] starts = new int[257];
    for (long key : keys) {
      starts[byteOf(key, shift) + 1]++;
    }
    for (int value = 1; value < starts.length; value++) {
      starts[value] += starts[value - 1];
    }
    int[] sorted = new int[order.length];
    for (int index : order) {
      sorted[starts[byteOf(keys[index], shift)]++] = index;
    }
    return sorted;
  }

  private static int byteOf(long key, int shift) {
    return (int) ((key ^ Long.MIN_VALUE) >>> shift) & 0xff;
  }
}
