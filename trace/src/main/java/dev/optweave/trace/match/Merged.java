package dev.optweave.trace.match;

import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.column.Order;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Puts the events of several lanes into one order. */
final class Merged {
  /** What an event is ordered by. */
  @FunctionalInterface
  interface Key {
    long of(LaneTrace lane, long row);
  }

  private Merged() {}

  /** The ids of the events. Those with equal keys stay in the order of their lanes and rows. */
  static long[] of(List<LaneTrace> lanes, Function<LaneTrace, Events> table, Key key) {
    int size = Math.toIntExact(lanes.stream().map(table).mapToLong(Events::size).sum());
    long[] ids = new long[size];
    long[] keys = new long[size];
    boolean sorted = true;
    int next = 0;
    for (LaneTrace lane : lanes) {
      long rows = table.apply(lane).size();
      for (long row = 0; row < rows; row++, next++) {
        ids[next] = EventId.of(lane.index(), row);
        keys[next] = key.of(lane, row);
        sorted &= next == 0 || keys[next - 1] <= keys[next];
      }
    }
    return sorted ? ids : Arrays.stream(Order.by(keys)).mapToLong(at -> ids[at]).toArray();
  }
}
