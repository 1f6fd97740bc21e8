package dev.optweave.query.lanes;

import dev.optweave.core.InputException;
import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.Trace;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One thing in a trace that can be picked.
 *
 * @param lane its index in the trace
 * @param id a call's own, and the like for a span; else a row of the lane's events of that kind
 */
public record TraceEvent(Kind kind, int lane, long id) {
  public enum Kind {
    CALL,
    SPAN,
    MARK,
    /** By its send. */
    MESSAGE,
    /** A flow, or what one thread did to another, by the event that it leads to. */
    LINK
  }

  public static TraceEvent call(int lane, long call) {
    return new TraceEvent(Kind.CALL, lane, call);
  }

  /** A lane's calls or its spans; of other kinds there are no levels. */
  public static List<Level> levels(LaneTrace lane, Kind kind) {
    return switch (kind) {
      case CALL -> IntStream.range(0, lane.calls().depth()).mapToObj(lane.calls()::level).toList();
      case SPAN -> lane.spans();
      default -> List.of();
    };
  }

  boolean lasts() {
    return kind == Kind.CALL || kind == Kind.SPAN;
  }

  /** Its lane, once it is known to be there. */
  public LaneTrace laneIn(Trace trace) {
    if (id < 0 || lane < 0 || lane >= trace.lanes().size() || !isIn(trace.lane(lane))) {
      throw new InputException("the picked event is not in this trace; pick another");
    }
    return trace.lane(lane);
  }

  /** For a call or a span. */
  Level level(Trace trace) {
    return levels(laneIn(trace), kind).get(Calls.depthOf(id));
  }

  long start(Trace trace) {
    LaneTrace own = laneIn(trace);
    return switch (kind) {
      case CALL, SPAN -> level(trace).start(Calls.rowOf(id));
      case MARK -> own.marks().time(id);
      case MESSAGE -> own.sends().time(id);
      case LINK -> own.syncs().time(id);
    };
  }

  private boolean isIn(LaneTrace own) {
    return switch (kind) {
      case CALL -> own.calls().has(id);
      case SPAN ->
          Calls.depthOf(id) < own.spans().size()
              && Calls.rowOf(id) < own.spans().get(Calls.depthOf(id)).size();
      case MARK -> id < own.marks().size();
      case MESSAGE -> id < own.sends().size();
      case LINK -> id < own.syncs().size();
    };
  }
}
