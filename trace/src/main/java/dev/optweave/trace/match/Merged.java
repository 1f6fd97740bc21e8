package dev.optweave.trace.match;

import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.column.Longs;
import dev.optweave.trace.column.Order;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/** Puts the events of several lanes into one order. */
final class Merged {
  /** What an event is ordered by. */
  @FunctionalInterface
  interface Key {
    long of(LaneTrace lane, long row);
  }

  private Merged() {}

  /** The ids of the events. Those with equal keys stay in the order of their lanes and rows. */
  static Longs of(Trace trace, List<LaneTrace> lanes, Function<LaneTrace, Events> table, Key key) {
    Longs ids = trace.store().scratch().longs();
    addAll(ids, lanes, table);
    Order.sort(ids, byId(trace, key));
    return ids;
  }

  static void addAll(Longs ids, List<LaneTrace> lanes, Function<LaneTrace, Events> table) {
    for (LaneTrace lane : lanes) {
      long rows = table.apply(lane).size();
      for (long row = 0; row < rows; row++) {
        ids.add(EventId.of(lane.index(), row));
      }
    }
  }

  static LongUnaryOperator byId(Trace trace, Key key) {
    return id -> key.of(trace.lane(EventId.lane(id)), EventId.row(id));
  }
}
