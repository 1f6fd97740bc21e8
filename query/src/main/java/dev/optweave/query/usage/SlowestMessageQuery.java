package dev.optweave.query.usage;

import dev.optweave.query.Query;
import dev.optweave.query.lanes.FoundEvent;
import dev.optweave.query.lanes.TraceEvent;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Slice;
import dev.optweave.trace.match.EventId;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;

/** Of the messages that one rank sent to another in a scope's window, the one that took longest. */
public record SlowestMessageQuery(Scope scope, int from, int to) implements Query<FoundEvent> {
  @Override
  public FoundEvent answer(Workspace workspace) {
    TracedRun run = workspace.subject(scope.subject()).requireTrace();
    Slice slice = run.slice(new Scope(scope.subject(), List.of("" + from), scope.window()));
    TraceEvent slowest = null;
    long most = Long.MIN_VALUE;
    for (LaneTrace lane : slice.lanes()) {
      Events sends = lane.sends();
      long limit = sends.firstFrom(slice.window().end());
      for (long row = sends.firstFrom(slice.window().start()); row < limit; row++) {
        if (sends.peer(row) == to && latency(run, lane, row) > most) {
          most = latency(run, lane, row);
          slowest = new TraceEvent(TraceEvent.Kind.MESSAGE, lane.index(), row);
        }
      }
    }
    return new FoundEvent(slowest);
  }

  private static long latency(TracedRun run, LaneTrace sender, long row) {
    long receive = run.analysis().messages().receiveOf(sender.index(), row);
    return receive == EventId.NONE
        ? -1
        : run.trace().lane(EventId.lane(receive)).receives().time(EventId.row(receive))
            - sender.sends().time(row);
  }
}
