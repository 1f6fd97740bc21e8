package dev.optweave.trace.column;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Fills several columns a row at a time, with one check for room. The caller writes each row's
 * cells itself: a call for each would be most of the time that reading a trace takes.
 */
public final class Rows {
  /** The rows that aren't packed yet, one after another. {@link #add} may replace the array. */
  public long[] cells = {};

  private final Store store;
  private final int width;
  private final List<List<Block>> blocks;
  private int filled;
  private long packedRows;

  public Rows(Store store, int width) {
    this.store = store;
    this.width = width;
    blocks = new ArrayList<>();
  }

  /** Adds a row, and gives the index of its first cell. All its cells must then be set. */
  public int add() {
    if (filled == cells.length) {
      makeRoom();
    }
    filled += width;
    return filled - width;
  }

  /** The columns. No row may be added after this. */
  public List<Column> build() {
    pack();
    return IntStream.range(0, width)
        .mapToObj(
            column -> Column.of(blocks.stream().map(it -> it.get(column)).toList(), packedRows))
        .toList();
  }

  private void makeRoom() {
    if (filled < Column.BLOCK_ROWS * width) {
      cells = Arrays.copyOf(cells, Math.max(4 * width, filled * 4));
    } else {
      pack();
    }
  }

  private void pack() {
    int count = filled / width;
    if (count > 0) {
      List<Block> packed = new ArrayList<>(width);
      for (int column = 0; column < width; column++) {
        packed.add(store.pack(new Cells(cells, column, width, count)));
      }
      blocks.add(packed);
      packedRows += count;
      filled = 0;
    }
  }
}
