package dev.optweave.trace.analysis;

import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.Trace;
import java.util.Set;

/** MPI_Finalize holds the ranks as a barrier does, but traces don't record it as a collective. */
final class Finalizing {
  /** How many of a level's last calls are looked at. Little is called after MPI has ended. */
  private static final int LAST_CALLS = 16;

  private static final Set<String> NAMES = Set.of("MPI_Finalize", "MPI_Finalize()");

  private final long[] calls;
  private int lastLane = -1;

  Finalizing(Trace trace) {
    calls = trace.lanes().stream().mapToLong(lane -> find(trace, lane.calls())).toArray();
    long lastArrival = Long.MIN_VALUE;
    for (LaneTrace lane : trace.lanes()) {
      long call = calls[lane.index()];
      if (call != Calls.NONE && lane.calls().start(call) > lastArrival) {
        lastArrival = lane.calls().start(call);
        lastLane = lane.index();
      }
    }
  }

  /** A lane's call of MPI_Finalize, or none. */
  long call(int lane) {
    return calls[lane];
  }

  /** The lane that called it last, or -1. */
  int lastLane() {
    return lastLane;
  }

  private static long find(Trace trace, Calls calls) {
    for (int depth = 0; depth < calls.depth(); depth++) {
      Level level = calls.level(depth);
      for (long row = Math.max(0, level.size() - LAST_CALLS); row < level.size(); row++) {
        if (NAMES.contains(trace.regions().get(level.region(row)).name())) {
          return Calls.id(depth, row);
        }
      }
    }
    return Calls.NONE;
  }
}
