package dev.optweave.trace.match;

import dev.optweave.core.Parallel;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Store;
import java.util.List;
import java.util.function.Function;

/** For each event in one table of every lane, another event or none. */
public final class Partners {
  private final List<Column> byLane;

  private Partners(List<Column> byLane) {
    this.byLane = byLane;
  }

  /** An {@link EventId}. */
  public long of(int lane, long row) {
    return byLane.get(lane).get(row) - 1;
  }

  /** Takes partners in any order. Threads may set different events at once. */
  static final class Builder {
    private final Store store;
    private final long[][] idsPlusOne;

    Builder(Trace trace, Function<LaneTrace, Events> table) {
      store = trace.store();
      idsPlusOne =
          trace.lanes().stream()
              .map(lane -> new long[Math.toIntExact(table.apply(lane).size())])
              .toArray(long[][]::new);
    }

    void set(long event, long partner) {
      idsPlusOne[EventId.lane(event)][(int) EventId.row(event)] = partner + 1;
    }

    long get(long event) {
      return idsPlusOne[EventId.lane(event)][(int) EventId.row(event)] - 1;
    }

    Partners build() {
      return new Partners(
          Parallel.map(
              idsPlusOne.length,
              lane -> {
                Column.Builder column = store.column();
                for (long id : idsPlusOne[lane]) {
                  column.add(id);
                }
                return column.build();
              }));
    }
  }
}
