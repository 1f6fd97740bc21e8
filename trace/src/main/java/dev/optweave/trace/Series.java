package dev.optweave.trace;

import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Store;

/** The readings of one counter on one lane, sorted by time. */
public final class Series {
  private final int counter;
  private final Column times;
  private final Column bits;

  private Series(Builder built) {
    counter = built.counter;
    times = built.times.build();
    bits = built.bits.build();
  }

  /** An index into {@link Trace#counters}. */
  public int counter() {
    return counter;
  }

  public long size() {
    return times.size();
  }

  public long time(long row) {
    return times.get(row);
  }

  public double value(long row) {
    return Double.longBitsToDouble(bits.get(row));
  }

  /** The first row at or after a time; else the size. */
  public long firstFrom(long time) {
    return times.firstAtLeast(time);
  }

  static final class Builder {
    private final int counter;
    private final Column.Builder times;
    private final Column.Builder bits;

    Builder(int counter, Store store) {
      this.counter = counter;
      times = store.column();
      bits = store.column();
    }

    void add(long time, double value) {
      times.add(time);
      bits.add(Double.doubleToRawLongBits(value));
    }

    Series build() {
      return new Series(this);
    }
  }
}
