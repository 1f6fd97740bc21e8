package dev.optweave.binary.dwarf;

import dev.optweave.core.LongList;
import dev.optweave.core.Sorted;

/**
 * A unit's source places by address. Rows are sorted by address, and those of one address stay in
 * program order: all but the last of them have no length. Code that the linker dropped has no rows.
 */
public final class LineTable {
  private final Unit unit;
  private final LineRows rows;
  private final int[] sequenceRows;
  private final long[] sequenceEnds;

  LineTable(Unit unit, LineRows rows, int[] sequenceRows, long[] sequenceEnds) {
    this.unit = unit;
    this.rows = rows;
    this.sequenceRows = sequenceRows;
    this.sequenceEnds = sequenceEnds;
  }

  public int size() {
    return rows.capacity();
  }

  /** The row that covers an address, or -1. */
  public int rowAt(long address) {
    int row = Sorted.floor(rows.addresses, address);
    return row >= 0 && address < end(row) ? row : -1;
  }

  /** The first row whose address is at least this one, or {@link #size}. */
  public int firstRowFrom(long address) {
    return address <= 0 ? 0 : Sorted.floor(rows.addresses, address - 1) + 1;
  }

  public long address(int row) {
    return rows.addresses[row];
  }

  /** The address after a row's code. It is the row's own if the row has no length. */
  public long end(int row) {
    return (rows.filesAndFlags[row] & LineRows.ENDS_SEQUENCE) == 0
        ? rows.addresses[row + 1]
        : sequenceEnds[Sorted.floor(sequenceRows, row)];
  }

  /** An id of {@link DebugInfo#files}, or -1 if unknown. */
  public int file(int row) {
    return unit.files().id(rows.filesAndFlags[row] >>> LineRows.FLAG_BITS);
  }

  /** The line, or 0 for code that belongs to none. */
  public int line(int row) {
    return rows.lines[row];
  }

  /** The column, or 0 if unknown. */
  public int column(int row) {
    return rows.columns[row];
  }

  public int discriminator(int row) {
    return rows.discriminators[row];
  }

  public boolean isStatement(int row) {
    return (rows.filesAndFlags[row] & LineRows.STATEMENT) != 0;
  }

  /** Adds the start and end of each run of code that has rows. */
  void addCoveredRanges(LongList bounds) {
    for (int i = 0; i < sequenceRows.length; i++) {
      bounds.add(address(sequenceRows[i]));
      bounds.add(sequenceEnds[i]);
    }
  }
}
