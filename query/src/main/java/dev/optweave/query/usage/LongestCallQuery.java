package dev.optweave.query.usage;

import dev.optweave.query.Query;
import dev.optweave.query.lanes.FoundEvent;
import dev.optweave.query.lanes.TraceEvent;
import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.Slice;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import java.util.List;

/**
 * The call of a region that has most time in a scope.
 *
 * @param site only calls from there; -1 for any
 */
public record LongestCallQuery(Scope scope, int function, int site) implements Query<FoundEvent> {
  @Override
  public FoundEvent answer(Workspace workspace) {
    Slice slice = workspace.subject(scope.subject()).requireTrace().slice(scope);
    TraceEvent longest = null;
    long most = -1;
    for (LaneTrace lane : slice.lanes()) {
      for (TraceEvent.Kind kind : List.of(TraceEvent.Kind.CALL, TraceEvent.Kind.SPAN)) {
        List<Level> levels = TraceEvent.levels(lane, kind);
        for (int depth = 0; depth < levels.size(); depth++) {
          Level level = levels.get(depth);
          long limit = level.limit(slice.window());
          for (long row = level.first(slice.window()); row < limit; row++) {
            if (level.region(row) == function
                && (site < 0 || level.site(row) == site)
                && slice.overlap(level.start(row), level.end(row)) > most) {
              most = slice.overlap(level.start(row), level.end(row));
              longest = new TraceEvent(kind, lane.index(), Calls.id(depth, row));
            }
          }
        }
      }
    }
    return new FoundEvent(longest);
  }
}
