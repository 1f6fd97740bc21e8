package dev.optweave.core;

import java.util.Arrays;
import java.util.Objects;

/** A growing column of longs. */
public final class LongList {
  private long[] values = new long[8];
  private int size;

  public int size() {
    return size;
  }

  public long get(int index) {
    return values[Objects.checkIndex(index, size)];
  }

  public void set(int index, long value) {
    values[Objects.checkIndex(index, size)] = value;
  }

  public void add(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size * 2);
    }
    values[size++] = value;
  }

  /** Makes room for so many more at once. */
  public void reserve(int more) {
    values = Arrays.copyOf(values, Math.max(values.length, size + more));
  }

  public void clear() {
    size = 0;
  }

  public long[] toArray() {
    return Arrays.copyOf(values, size);
  }
}
