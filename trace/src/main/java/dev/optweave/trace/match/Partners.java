package dev.optweave.trace.match;

import dev.optweave.core.Parallel;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.column.Column;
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
    private final Trace trace;
    private final PerEvent idsPlusOne;

    Builder(Trace trace, Function<LaneTrace, Events> table) {
      this.trace = trace;
      idsPlusOne = new PerEvent(trace, table);
    }

    void set(long event, long partner) {
      idsPlusOne.set(event, partner + 1);
    }

    Partners build() {
      try (idsPlusOne) {
        return new Partners(
            Parallel.map(trace.lanes().size(), lane -> idsPlusOne.pack(lane, trace.store())));
      }
    }
  }
}
