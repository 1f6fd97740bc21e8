package dev.optweave.trace.analysis;

import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.Trace;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** MPI_Finalize holds the ranks as a barrier does, but traces don't record it as a collective. */
public final class Finalizing {
  /** How many of a level's last calls are looked at. Little is called after MPI has ended. */
  private static final int LAST_CALLS = 16;

  private static final Set<String> NAMES = Set.of("MPI_Finalize", "MPI_Finalize()");

  private Finalizing() {}

  /** The last call of it; of several at once, that of the first lane. */
  public static @Nullable Arrival last(Trace trace) {
    Arrival last = null;
    for (LaneTrace lane : trace.lanes()) {
      long call = find(trace, lane.calls());
      if (call != Calls.NONE && (last == null || lane.calls().start(call) > last.time())) {
        last = new Arrival(lane.index(), lane.calls().start(call), call);
      }
    }
    return last;
  }

  /** A lane's call of it, or none. */
  static long find(Trace trace, Calls calls) {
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
