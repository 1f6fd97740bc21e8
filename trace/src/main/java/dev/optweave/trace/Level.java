package dev.optweave.trace;

import dev.optweave.core.TimeWindow;
import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Rows;
import dev.optweave.trace.column.Store;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls of one lane at one depth. They don't overlap, so starts and ends are both sorted. */
public final class Level {
  static final int UNENDED = 1;
  static final int RECURSIVE = 2;
  private static final int FLAG_BITS = 2;

  private final Column starts;
  private final Column ends;
  private final Column regionsAndFlags;
  private final Column parents;
  private final Column sites;
  private final Column firstArguments;
  private final Column secondArguments;
  private final Column detailNumbers;
  private final List<String> details;

  private Level(Builder built) {
    List<Column> columns = built.rows.build();
    starts = columns.get(0);
    ends = columns.get(1);
    regionsAndFlags = columns.get(2);
    parents = columns.get(3);
    sites = built.sites.build(built.size);
    firstArguments = built.firstArguments.build(built.size);
    secondArguments = built.secondArguments.build(built.size);
    detailNumbers = built.detailNumbers.build(built.size);
    details = List.copyOf(built.details);
  }

  public long size() {
    return starts.size();
  }

  public long start(long row) {
    return starts.get(row);
  }

  public long end(long row) {
    return ends.get(row);
  }

  public int region(long row) {
    return (int) (regionsAndFlags.get(row) >> FLAG_BITS);
  }

  /** Whether its end is that of its caller or its lane, for want of its own. */
  public boolean isUnended(long row) {
    return (regionsAndFlags.get(row) & UNENDED) != 0;
  }

  /** Whether it lies within another call of the same region. */
  public boolean isRecursive(long row) {
    return (regionsAndFlags.get(row) & RECURSIVE) != 0;
  }

  /** The row of its caller, one level up. */
  public long parent(long row) {
    return parents.get(row);
  }

  /** The number of its call site, or -1. */
  public int site(long row) {
    return (int) sites.get(row) - 1;
  }

  /** Its argument 0 or 1, where those were recorded; else 0. */
  public long argument(long row, int index) {
    return (index == 0 ? firstArguments : secondArguments).get(row);
  }

  /** What else the trace says of it, such as a JSON object of arguments. */
  public @Nullable String details(long row) {
    int number = (int) detailNumbers.get(row);
    return number == 0 ? null : details.get(number - 1);
  }

  /** Like the other searches, this gives the size if there is no such row. */
  public long firstEndingAfter(long time) {
    return ends.firstAbove(time);
  }

  public long firstStartingFrom(long time) {
    return starts.firstAtLeast(time);
  }

  /** The first row whose caller is this row of the level above, or a later one. */
  public long firstChildOf(long parent) {
    return parents.firstAtLeast(parent);
  }

  /** The first row that reaches into a window, or starts in it. */
  public long first(TimeWindow window) {
    return Math.min(firstEndingAfter(window.start()), firstStartingFrom(window.start()));
  }

  /** The row after the last such row. */
  public long limit(TimeWindow window) {
    return firstStartingFrom(window.end());
  }

  /** Holds the one open call of its depth, and adds it as a row when it ends. */
  static final class Builder {
    long size;
    long start;
    int region;
    int flags;
    long parent;

    private final Rows rows;
    private final Column.Builder sites;
    private final Column.Builder firstArguments;
    private final Column.Builder secondArguments;
    private final Column.Builder detailNumbers;
    private final List<String> details = new ArrayList<>();

    Builder(Store store) {
      rows = new Rows(store, 4);
      sites = store.column();
      firstArguments = store.column();
      secondArguments = store.column();
      detailNumbers = store.column();
    }

    void calledWith(int site, long firstArgument, long secondArgument) {
      sites.put(size, site + 1L);
      firstArguments.put(size, firstArgument);
      secondArguments.put(size, secondArgument);
    }

    void describe(String text) {
      if (detailNumbers.size() > size) {
        details.add(details.removeLast() + "\n" + text);
      } else {
        details.add(text);
        detailNumbers.put(size, details.size());
      }
    }

    void close(long time) {
      int at = rows.add();
      long[] cells = rows.cells;
      cells[at] = start;
      cells[at + 1] = time;
      cells[at + 2] = (long) region << FLAG_BITS | flags;
      cells[at + 3] = parent;
      size++;
    }

    Level build() {
      return new Level(this);
    }
  }
}
