package dev.optweave.core;

/** Searches in sorted columns. */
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
}
