package dev.optweave.core;

import java.util.Arrays;
import java.util.Objects;

/** A growing column of ints, also used as a stack. */
public final class IntList {
  private int[] values;
  private int size;

  public IntList() {
    this(8);
  }

  public IntList(int capacity) {
    values = new int[Math.max(capacity, 1)];
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public int get(int index) {
    return values[Objects.checkIndex(index, size)];
  }

  public void set(int index, int value) {
    values[Objects.checkIndex(index, size)] = value;
  }

  public void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, size * 2);
    }
    values[size++] = value;
  }

  /** Makes room for so many more at once. */
  public void reserve(int more) {
    values = Arrays.copyOf(values, Math.max(values.length, size + more));
  }

  public int last() {
    return values[size - 1];
  }

  public int removeLast() {
    return values[--size];
  }

  public void clear() {
    size = 0;
  }

  public int[] toArray() {
    return Arrays.copyOf(values, size);
  }
}
