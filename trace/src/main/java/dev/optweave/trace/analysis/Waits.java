package dev.optweave.trace.analysis;

import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Longs;
import dev.optweave.trace.column.Order;
import dev.optweave.trace.column.Rows;
import dev.optweave.trace.column.Store;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** The waits of one lane, sorted by their ends. A call has at most one. */
public final class Waits {
  private static final WaitKind[] KINDS = WaitKind.values();

  private static final int KIND = 0;
  private static final int START = 1;
  private static final int END = 2;
  private static final int CALL = 3;
  private static final int CAUSE_LANE = 4;
  private static final int CAUSE_CALL = 5;
  private static final int FIELDS = 6;

  private final List<Column> columns;

  private Waits(List<Column> columns) {
    this.columns = columns;
  }

  public long size() {
    return columns.get(END).size();
  }

  public Wait get(long row) {
    return decode(field -> columns.get(field).get(row));
  }

  /** The first row that ends after a time; else the size. */
  public long firstEndingAfter(long time) {
    return columns.get(END).firstAbove(time);
  }

  /**
   * For a wait that this lane caused, the lane's own wait that fills most of it; null if there is
   * none. Threads that queue for a lock only take turns, so nothing lies behind such a wait.
   */
  public @Nullable Wait behind(Wait wait) {
    Wait inner = null;
    long longest = wait.nanos() / 2;
    long limit = wait.kind() == WaitKind.LOCK ? 0 : firstEndingAfter(wait.end());
    for (long row = firstEndingAfter(wait.start()); row < limit; row++) {
      Wait other = get(row);
      long overlap = other.end() - Math.max(other.start(), wait.start());
      if (overlap > longest) {
        longest = overlap;
        inner = other;
      }
    }
    return inner;
  }

  private static Wait decode(IntToLongFunction fields) {
    return new Wait(
        KINDS[(int) fields.applyAsLong(KIND)],
        fields.applyAsLong(START),
        fields.applyAsLong(END),
        fields.applyAsLong(CALL),
        (int) fields.applyAsLong(CAUSE_LANE),
        fields.applyAsLong(CAUSE_CALL));
  }

  /** Takes waits in any order. */
  public static final class Builder {
    private final Store store;
    private final Longs added;

    public Builder(Store store) {
      this.store = store;
      added = store.scratch().longs();
    }

    public void add(Wait wait) {
      added.add(wait.kind().ordinal());
      added.add(wait.start());
      added.add(wait.end());
      added.add(wait.call());
      added.add(wait.causeLane());
      added.add(wait.causeCall());
    }

    /** Keeps them all. */
    public Waits build() {
      return pack(Order.by(store.scratch(), added.size() / FIELDS, row -> field(row, END)));
    }

    /**
     * Keeps one for each call: the choice picks from the one so far and one that was added later.
     */
    Waits build(BinaryOperator<Wait> choice) {
      Longs kept = store.scratch().longs();
      try (Longs byCall =
          Order.by(store.scratch(), added.size() / FIELDS, row -> field(row, CALL))) {
        for (long at = 0; at < byCall.size(); at++) {
          long row = byCall.get(at);
          long last = kept.size() - 1;
          if (last < 0 || field(kept.get(last), CALL) != field(row, CALL)) {
            kept.add(row);
          } else if (choice.apply(get(kept.get(last)), get(row)).equals(get(row))) {
            kept.set(last, row);
          }
        }
      }
      Order.sort(kept, row -> field(row, END));
      return pack(kept);
    }

    private Waits pack(Longs order) {
      Rows rows = new Rows(store, FIELDS);
      try (order;
          added) {
        for (long at = 0; at < order.size(); at++) {
          int first = rows.add();
          for (int field = 0; field < FIELDS; field++) {
            rows.cells[first + field] = field(order.get(at), field);
          }
        }
      }
      return new Waits(rows.build());
    }

    private Wait get(long row) {
      return decode(field -> field(row, field));
    }

    private long field(long row, int field) {
      return added.get(row * FIELDS + field);
    }
  }
}
