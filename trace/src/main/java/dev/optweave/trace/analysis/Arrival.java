package dev.optweave.trace.analysis;

import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.match.EventId;
import dev.optweave.trace.match.Meetings;
import java.io.Serializable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** When a lane got to an operation that another may have waited for, and in which call. */
public record Arrival(int lane, long time, long call) implements Serializable {
  /** That of an {@link EventId} in a table, or null for none. */
  public static @Nullable Arrival of(Trace trace, Function<LaneTrace, Events> table, long event) {
    if (event == EventId.NONE) {
      return null;
    }
    LaneTrace lane = trace.lane(EventId.lane(event));
    Events events = table.apply(lane);
    long row = EventId.row(event);
    return new Arrival(
        lane.index(), Meetings.arrival(trace, lane, events, row), events.postingCall(row));
  }
}
