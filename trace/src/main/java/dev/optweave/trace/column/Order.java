package dev.optweave.trace.column;

import java.util.function.LongUnaryOperator;

/**
 * Sorts rows by a key. Rows with equal keys keep their order, so sorting by the least important key
 * first sorts by several. It reads and writes in sequence, which suits arrays that lie in a file.
 */
public final class Order {
  private final Longs rows;
  private final long first;
  private final Longs keys;

  /** The key and the row of each in the left half of a merge. */
  private final Longs spare;

  private Order(Longs rows, long first, Longs keys, Longs spare) {
    this.rows = rows;
    this.first = first;
    this.keys = keys;
    this.spare = spare;
  }

  /** The numbers from 0 up to a count, from the least key to the greatest. */
  public static Longs by(Scratch scratch, long count, LongUnaryOperator key) {
    Longs rows = scratch.longs();
    for (long row = 0; row < count; row++) {
      rows.add(row);
    }
    sort(rows, key);
    return rows;
  }

  public static void sort(Longs rows, LongUnaryOperator key) {
    sort(rows, 0, rows.size(), key);
  }

  public static void sort(Longs rows, long first, long limit, LongUnaryOperator key) {
    if (isSorted(rows, first, limit, key)) {
      return;
    }
    try (Longs keys = rows.scratch().longs();
        Longs spare = rows.scratch().zeros(limit - first)) {
      for (long at = first; at < limit; at++) {
        keys.add(key.applyAsLong(rows.get(at)));
      }
      new Order(rows, first, keys, spare).mergeSort(0, limit - first);
    }
  }

  private static boolean isSorted(Longs rows, long first, long limit, LongUnaryOperator key) {
    long last = Long.MIN_VALUE;
    for (long at = first; at < limit; at++) {
      long next = key.applyAsLong(rows.get(at));
      if (next < last) {
        return false;
      }
      last = next;
    }
    return true;
  }

  private void mergeSort(long from, long to) {
    if (to - from < 2) {
      return;
    }
    long middle = (from + to) >>> 1;
    mergeSort(from, middle);
    mergeSort(middle, to);
    if (keys.get(middle - 1) <= keys.get(middle)) {
      return;
    }
    long saved = 0;
    for (long at = from; at < middle; at++) {
      spare.set(saved++, keys.get(at));
      spare.set(saved++, rows.get(first + at));
    }
    for (long left = 0, right = middle, out = from; left < saved; out++) {
      if (right < to && keys.get(right) < spare.get(left)) {
        keys.set(out, keys.get(right));
        rows.set(first + out, rows.get(first + right++));
      } else {
        keys.set(out, spare.get(left++));
        rows.set(first + out, spare.get(left++));
      }
    }
  }
}
