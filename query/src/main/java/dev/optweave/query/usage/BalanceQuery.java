package dev.optweave.query.usage;

import dev.optweave.query.Query;
import dev.optweave.query.lanes.LaneNames;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.analysis.Balance;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import org.jspecify.annotations.Nullable;

/** How evenly the processes of a scope are busy, or its threads if it has one process. */
public record BalanceQuery(Scope scope) implements Query<BalanceQuery.BalanceAnswer> {
  /** There is no busiest where there is nothing to compare. */
  public record BalanceAnswer(@Nullable String busiest, long mostBusyNanos, long meanBusyNanos) {}

  @Override
  public BalanceAnswer answer(Workspace workspace) {
    TracedRun run = workspace.subject(scope.subject()).requireTrace();
    Balance balance = Balance.of(run.trace(), run.slice(scope));
    if (balance == null || balance.meanBusyNanos() == 0) {
      return new BalanceAnswer(null, 0, 0);
    }
    LaneTrace busiest = run.trace().lane(balance.busiestLane());
    return new BalanceAnswer(
        balance.ofProcesses()
            ? LaneNames.process(run.trace(), busiest.lane())
            : LaneNames.of(run.trace(), busiest),
        balance.mostBusyNanos(),
        balance.meanBusyNanos());
  }
}
