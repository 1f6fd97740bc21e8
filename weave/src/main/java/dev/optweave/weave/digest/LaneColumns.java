package dev.optweave.weave.digest;

import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Rows;
import dev.optweave.trace.column.Store;
import java.util.List;

/** Numbers from a table that is sorted by lanes, as columns that may leave the heap. */
final class LaneColumns {
  private final long[] limits;
  private final Rows rows;
  private int lane;
  private long size;
  private List<Column> columns = List.of();

  LaneColumns(Store store, int lanes, int width) {
    limits = new long[lanes];
    rows = new Rows(store, width);
  }

  void add(int ofLane, long... cells) {
    advance(ofLane);
    int first = rows.add();
    System.arraycopy(cells, 0, rows.cells, first, cells.length);
    size++;
  }

  /** Ends the adding. */
  LaneColumns build() {
    advance(limits.length);
    columns = rows.build();
    return this;
  }

  long first(int ofLane) {
    return ofLane == 0 ? 0 : limits[ofLane - 1];
  }

  long limit(int ofLane) {
    return limits[ofLane];
  }

  long get(long row, int column) {
    return columns.get(column).get(row);
  }

  private void advance(int toLane) {
    while (lane < toLane) {
      limits[lane++] = size;
    }
  }
}
