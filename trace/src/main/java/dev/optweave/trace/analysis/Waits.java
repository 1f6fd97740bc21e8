package dev.optweave.trace.analysis;

import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Store;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** The waits of one lane, sorted by their ends. A call has at most one. */
public final class Waits {
  private static final WaitKind[] KINDS = WaitKind.values();

  private final Column kinds;
  private final Column starts;
  private final Column ends;
  private final Column calls;
  private final Column causeLanes;
  private final Column causeCalls;

  Waits(Collection<Wait> found, Store store) {
    List<Wait> waits =
        found.stream()
            .sorted(Comparator.comparingLong(Wait::end).thenComparingLong(Wait::call))
            .toList();
    kinds = column(waits, store, it -> it.kind().ordinal());
    starts = column(waits, store, Wait::start);
    ends = column(waits, store, Wait::end);
    calls = column(waits, store, Wait::call);
    causeLanes = column(waits, store, Wait::causeLane);
    causeCalls = column(waits, store, Wait::causeCall);
  }

  public long size() {
    return ends.size();
  }

  public Wait get(long row) {
    return new Wait(
        KINDS[(int) kinds.get(row)],
        starts.get(row),
        ends.get(row),
        calls.get(row),
        (int) causeLanes.get(row),
        causeCalls.get(row));
  }

  /** The first row that ends after a time; else the size. */
  public long firstEndingAfter(long time) {
    return ends.firstAbove(time);
  }

  private static Column column(List<Wait> waits, Store store, ToLongFunction<Wait> value) {
    Column.Builder column = store.column();
    waits.forEach(wait -> column.add(value.applyAsLong(wait)));
    return column.build();
  }
}
