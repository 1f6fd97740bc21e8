package dev.optweave.trace;

import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Store;
import org.jspecify.annotations.Nullable;

/** Stretches of time that don't overlap, with their total in any window at the cost of a search. */
public final class Intervals {
  private final Column starts;

  /** For each row, the length of those before it; and then the length of all. */
  private final Column sums;

  /** If there are ends, each length is spread evenly from its start to its end. */
  private final @Nullable Column ends;

  private Intervals(Column starts, Column sums, @Nullable Column ends) {
    this.ends = ends;
    this.starts = starts;
    this.sums = sums;
  }

  /** Of steps in time, for each of which only the total is known. The sums are one longer. */
  public static Intervals spread(Column starts, Column ends, Column sums) {
    return new Intervals(starts, sums, ends);
  }

  public long nanosBetween(long start, long end) {
    return end <= start ? 0 : nanosBefore(end) - nanosBefore(start);
  }

  public long nanosBefore(long time) {
    long row = starts.firstAtLeast(time) - 1;
    if (row < 0) {
      return 0;
    }
    long before = sums.get(row);
    if (ends != null) {
      double share =
          Math.min(
              1, (double) (time - starts.get(row)) / (double) (ends.get(row) - starts.get(row)));
      return before + Math.round(share * (double) (sums.get(row + 1) - before));
    }
    return before + Math.min(time, starts.get(row) + sums.get(row + 1) - before) - starts.get(row);
  }

  /** Takes stretches in order, and joins those that touch. */
  static final class Builder {
    private final Column.Builder starts;
    private final Column.Builder sums;
    private long lastEnd = Long.MIN_VALUE;
    private long sum;

    Builder(Store store) {
      starts = store.column();
      sums = store.column();
    }

    void add(long start, long end) {
      if (start != lastEnd) {
        starts.add(start);
        sums.add(sum);
      }
      sum += end - start;
      lastEnd = end;
    }

    Intervals build() {
      sums.add(sum);
      return new Intervals(starts.build(), sums.build(), null);
    }
  }
}
