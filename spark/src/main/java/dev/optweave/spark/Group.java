package dev.optweave.spark;

import dev.optweave.trace.Calls;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Arrival;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The lanes that one task has read. Its trace numbers them from 0; a lane of another group has its
 * number in the whole trace plus the size of this one.
 */
final class Group {
  final int number;
  final Trace trace;
  private final int[] lanes;

  /** Takes the lanes' numbers in the whole trace, which rise. */
  Group(int number, Trace trace, int[] lanes) {
    this.number = number;
    this.trace = trace;
    this.lanes = lanes;
  }

  int global(int lane) {
    return lane < lanes.length ? lanes[lane] : lane - lanes.length;
  }

  int local(int lane) {
    int own = Arrays.binarySearch(lanes, lane);
    return own >= 0 ? own : lane + lanes.length;
  }

  /** One of its own, as other groups can use it. */
  Arrival export(Arrival arrival) {
    Calls calls = trace.lane(arrival.lane()).calls();
    long call = arrival.call();
    return new Arrival(
        global(arrival.lane()),
        arrival.time(),
        call == Calls.NONE ? call : ForeignCall.of(calls.region(call), calls.site(call)));
  }

  /** The same for an {@link EventId}, or null for none. */
  @Nullable Arrival export(Function<LaneTrace, Events> table, long event) {
    return Arrival.of(trace, table, event) instanceof Arrival arrival ? export(arrival) : null;
  }
}
