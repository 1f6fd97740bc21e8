package dev.optweave.source.tree;

import java.util.Arrays;

/** Numbers distinct rows of ints from 0. One thread fills it. */
public final class Rows {
  private final int width;
  private int[] cells;
  private int size;

  /** Each holds a row's number plus one, or 0 if it is free. */
  private int[] slots = new int[0];

  Rows(int width, int[] cells) {
    this.width = width;
    this.cells = cells;
    this.size = cells.length / width;
  }

  public int size() {
    return size;
  }

  public int get(int row, int column) {
    return cells[row * width + column];
  }

  public int intern(int[] row) {
    if (size * 2 >= slots.length) {
      slots = new int[Integer.highestOneBit(size + 256) * 8];
      for (int old = 0; old < size; old++) {
        slots[slotOf(cells, old * width)] = old + 1;
      }
    }
    int slot = slotOf(row, 0);
    if (slots[slot] == 0) {
      if ((size + 1) * width > cells.length) {
        cells = Arrays.copyOf(cells, (size + 256) * 2 * width);
      }
      System.arraycopy(row, 0, cells, size * width, width);
      slots[slot] = ++size;
    }
    return slots[slot] - 1;
  }

  /** Gives up the room that only filling needs. */
  void trim() {
    cells = Arrays.copyOf(cells, size * width);
    slots = new int[0];
  }

  void write(Encoder out) {
    out.ints(cells, size * width);
  }

  private int slotOf(int[] row, int from) {
    long hash = 0;
    for (int i = 0; i < width; i++) {
      hash = (hash + row[from + i]) * 0x9e3779b97f4a7c15L;
    }
    int mask = slots.length - 1;
    int slot = (int) (hash >>> 33) & mask;
    while (slots[slot] != 0 && !holds(slots[slot] - 1, row, from)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean holds(int known, int[] row, int from) {
    for (int i = 0; i < width; i++) {
      if (cells[known * width + i] != row[from + i]) {
        return false;
      }
    }
    return true;
  }
}
