package dev.optweave.query.usage;

import dev.optweave.query.Query;
import dev.optweave.query.lanes.Highlight;
import dev.optweave.query.lanes.LaneNames;
import dev.optweave.query.lanes.TraceEvent;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.analysis.CallTotals;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A page of the traced functions. Sorted by imbalance, it lists only those that are work. */
public record FunctionUsageQuery(
    Scope scope,
    String search,
    Order sort,
    @Nullable Selection selection,
    @Nullable TraceEvent picked,
    int offset,
    int limit)
    implements Query<FunctionUsageQuery.UsageAnswer> {

  public enum Order {
    NAME,
    CALLS,
    MEAN,
    TOTAL,
    OWN,
    IMBALANCE
  }

  /**
   * The calls of one function.
   *
   * @param function its region's number
   * @param meanOwnNanos over the processes, or the threads if there is one process
   * @param mostOwnNanos on the busiest of them
   */
  public record UsageRow(
      int function,
      Name name,
      long calls,
      long unlistedCalls,
      long totalNanos,
      long ownNanos,
      long meanOwnNanos,
      long mostOwnNanos,
      String busiest,
      boolean lit) {}

  public record UsageAnswer(int total, long mostOwnNanos, List<UsageRow> rows) {}

  @Override
  public UsageAnswer answer(Workspace workspace) {
    Subject subject = workspace.subject(scope.subject());
    TracedRun run = subject.requireTrace();
    List<List<LaneTrace>> workers = run.slice(scope).workers();
    int shares = Math.max(1, workers.size());
    Words words = new Words(search);
    List<Map.Entry<Integer, CallTotals>> all =
        run.calls(scope).entrySet().stream()
            .filter(it -> words.isEmpty() || words.match(run.name(it.getKey())))
            .filter(it -> sort != Order.IMBALANCE || isUneven(run, it, shares))
            .sorted(order(run, shares).thenComparing(Map.Entry::getKey))
            .toList();
    Highlight lit = Highlight.of(workspace, subject.id(), selection, "", picked);
    boolean ofProcesses = workers.stream().anyMatch(it -> it.size() > 1);
    Window page = Window.of(offset, limit, all.size());
    return new UsageAnswer(
        all.size(),
        all.stream().mapToLong(it -> it.getValue().exclusiveNanos()).max().orElse(0),
        all.subList(page.first(), page.end()).stream()
            .map(
                entry -> {
                  CallTotals totals = entry.getValue();
                  LaneTrace busiest = run.trace().lane(totals.busiestLane());
                  return new UsageRow(
                      entry.getKey(),
                      Name.of(run.name(entry.getKey())),
                      totals.calls(),
                      totals.unlisted(),
                      totals.inclusiveNanos(),
                      totals.exclusiveNanos(),
                      totals.exclusiveNanos() / shares,
                      totals.mostExclusiveNanos(),
                      ofProcesses
                          ? LaneNames.process(run.trace(), busiest.lane())
                          : LaneNames.of(run.trace(), busiest),
                      lit.hasRegion(workspace, entry.getKey()));
                })
            .toList());
  }

  private static boolean isUneven(TracedRun run, Map.Entry<Integer, CallTotals> it, int shares) {
    return !run.trace().regions().get(it.getKey()).kind().isIdle()
        && excess(it.getValue(), shares) > 0;
  }

  private static long excess(CallTotals totals, int shares) {
    return totals.mostExclusiveNanos() - totals.exclusiveNanos() / shares;
  }

  private Comparator<Map.Entry<Integer, CallTotals>> order(TracedRun run, int shares) {
    if (sort == Order.NAME) {
      return Comparator.comparing(it -> run.name(it.getKey()));
    }
    return Comparator.comparingLong(
        entry -> {
          CallTotals it = entry.getValue();
          return -switch (sort) {
            case CALLS -> it.calls();
            case MEAN -> it.inclusiveNanos() / Math.max(1, it.calls());
            case TOTAL -> it.inclusiveNanos();
            case IMBALANCE -> excess(it, shares);
            case OWN, NAME -> it.exclusiveNanos();
          };
        });
  }
}
