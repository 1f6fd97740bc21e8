package dev.optweave.trace.column;

import java.util.Arrays;

/** Sorts rows by a key, without an object for each. */
public final class Order {
  private Order() {}

  /** The rows from the least key to the greatest. Rows with equal keys keep their order. */
  public static int[] by(long[] keys) {
    int[] rows = new int[keys.length];
    Arrays.setAll(rows, row -> row);
    return sort(rows, keys);
  }

  /** The same for some rows, which may be in the order of a less important key. */
  public static int[] sort(int[] rows, long[] keys) {
    int[] sorted = rows.clone();
    mergeSort(sorted, new int[rows.length], 0, rows.length, keys);
    return sorted;
  }

  private static void mergeSort(int[] rows, int[] spare, int from, int to, long[] keys) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(rows, spare, from, middle, keys);
    mergeSort(rows, spare, middle, to, keys);
    if (keys[rows[middle - 1]] <= keys[rows[middle]]) {
      return;
    }
    System.arraycopy(rows, from, spare, from, middle - from);
    for (int left = from, right = middle, out = from; left < middle; out++) {
      rows[out] =
          right < to && keys[rows[right]] < keys[spare[left]] ? rows[right++] : spare[left++];
    }
  }
}
