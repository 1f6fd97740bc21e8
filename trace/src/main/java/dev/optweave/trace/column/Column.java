package dev.optweave.trace.column;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A column of longs that no longer changes. Each block of rows takes only the bytes that the spread
 * of its values needs, so a column that a format doesn't fill costs nothing.
 */
public final class Column {
  private static final int SHIFT = 12;
  static final int BLOCK_ROWS = 1 << SHIFT;
  private static final Column EMPTY = new Column(new Block[0], 0);

  private final Block[] blocks;
  private final long size;

  private Column(Block[] blocks, long size) {
    this.blocks = blocks;
    this.size = size;
  }

  static Column of(List<Block> blocks, long size) {
    return size == 0 ? EMPTY : new Column(blocks.toArray(Block[]::new), size);
  }

  public long size() {
    return size;
  }

  public long get(long row) {
    return blocks[(int) (row >>> SHIFT)].get((int) row & (BLOCK_ROWS - 1));
  }

  /** In a sorted column, the first row whose value is at least the key; else the size. */
  public long firstAtLeast(long key) {
    long low = 0;
    long high = size;
    while (low < high) {
      long middle = (low + high) >>> 1;
      if (get(middle) < key) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** In a sorted column, the first row whose value is above the key; else the size. */
  public long firstAbove(long key) {
    return key == Long.MAX_VALUE ? size : firstAtLeast(key + 1);
  }

  /** Takes the rows of a column in order. For one thread. */
  public static final class Builder {
    private static final long[] NONE = {};

    private final Store store;
    private final List<Block> blocks = new ArrayList<>();
    private long[] tail = NONE;
    private int filled;

    public Builder(Store store) {
      this.store = store;
    }

    public long size() {
      return ((long) blocks.size() << SHIFT) + filled;
    }

    public void add(long value) {
      if (filled == tail.length) {
        makeRoom();
      }
      tail[filled++] = value;
    }

    /** Adds a row of a column that is mostly zero: the rows that were left out are zero. */
    public void put(long row, long value) {
      if (value != 0) {
        addAt(row, value);
      }
    }

    public Column build() {
      long size = size();
      if (filled > 0) {
        blocks.add(store.pack(new Cells(tail, 0, 1, filled)));
      }
      return of(blocks, size);
    }

    /** The column, with zeros after the last row that was put. */
    public Column build(long size) {
      if (size() == 0) {
        Block[] zeros = new Block[(int) Math.ceilDiv(size, BLOCK_ROWS)];
        Arrays.fill(zeros, Block.ZEROS);
        return new Column(zeros, size);
      }
      padTo(size);
      return build();
    }

    private void addAt(long row, long value) {
      padTo(row);
      add(value);
    }

    private void padTo(long size) {
      for (long row = size(); row < size; row++) {
        add(0);
      }
    }

    private void makeRoom() {
      if (filled < BLOCK_ROWS) {
        tail = Arrays.copyOf(tail, Math.max(4, filled * 4));
      } else {
        blocks.add(store.pack(new Cells(tail, 0, 1, filled)));
        filled = 0;
      }
    }
  }
}
