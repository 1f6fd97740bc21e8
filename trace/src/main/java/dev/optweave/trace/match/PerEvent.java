package dev.optweave.trace.match;

import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Longs;
import dev.optweave.trace.column.Store;
import java.util.function.Function;

/** A long for each event in one table of every lane, at first 0. Threads may set different ones. */
public final class PerEvent implements AutoCloseable {
  private final long[] firsts;
  private final Longs values;

  public PerEvent(Trace trace, Function<LaneTrace, Events> table) {
    firsts = new long[trace.lanes().size() + 1];
    for (LaneTrace lane : trace.lanes()) {
      firsts[lane.index() + 1] = firsts[lane.index()] + table.apply(lane).size();
    }
    values = trace.store().scratch().zeros(firsts[firsts.length - 1]);
  }

  /** Takes an {@link EventId}. */
  public long get(long event) {
    return values.get(firsts[EventId.lane(event)] + EventId.row(event));
  }

  public void set(long event, long value) {
    values.set(firsts[EventId.lane(event)] + EventId.row(event), value);
  }

  @Override
  public void close() {
    values.close();
  }

  Column pack(int lane, Store store) {
    Column.Builder column = store.column();
    for (long at = firsts[lane]; at < firsts[lane + 1]; at++) {
      column.add(values.get(at));
    }
    return column.build();
  }
}
