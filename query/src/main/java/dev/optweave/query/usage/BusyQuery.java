package dev.optweave.query.usage;

import dev.optweave.core.Lane;
import dev.optweave.query.Query;
import dev.optweave.query.lanes.LaneNames;
import dev.optweave.query.words.Window;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/** A page of hosts, processes or threads. It marks the scope's lanes, and lists the others too. */
public record BusyQuery(Scope scope, By by, Order sort, int offset, int limit)
    implements Query<BusyQuery.BusyAnswer> {

  public enum By {
    HOST,
    PROCESS,
    THREAD
  }

  public enum Order {
    NAME,
    BUSY,
    IDLE,
    SHARE
  }

  /** Times are summed over threads. */
  public record BusyRow(
      String label, String laneKey, long busyNanos, long idleNanos, boolean counted) {}

  public record BusyAnswer(int total, long mostNanos, List<BusyRow> rows) {}

  @Override
  public BusyAnswer answer(Workspace workspace) {
    TracedRun run = workspace.subject(scope.subject()).requireTrace();
    List<Activity> activities =
        run.activities(new Scope(scope.subject(), List.of(), scope.window()));
    Predicate<Lane> counted = scope.lanes().isEmpty() ? _ -> false : scope.laneFilter();
    List<BusyRow> all =
        Slice.group(run.trace().lanes(), this::key).stream()
            .map(lanes -> row(run.trace(), lanes, activities, counted))
            .filter(row -> row.busyNanos + row.idleNanos > 0)
            .sorted(order())
            .toList();
    Window page = Window.of(offset, limit, all.size());
    return new BusyAnswer(
        all.size(),
        all.stream().mapToLong(row -> row.busyNanos + row.idleNanos).max().orElse(0),
        all.subList(page.first(), page.end()));
  }

  private String key(Lane lane) {
    return switch (by) {
      case HOST -> lane.hostKey();
      case PROCESS -> lane.processKey();
      case THREAD -> lane.key();
    };
  }

  private BusyRow row(
      Trace trace, List<LaneTrace> lanes, List<Activity> activities, Predicate<Lane> counted) {
    LaneTrace first = lanes.getFirst();
    Activity sum =
        lanes.stream().map(it -> activities.get(it.index())).reduce(Activity.NONE, Activity::plus);
    return new BusyRow(
        switch (by) {
          case HOST -> LaneNames.host(first.lane());
          case PROCESS -> LaneNames.process(trace, first.lane());
          case THREAD -> LaneNames.of(trace, first);
        },
        by == By.THREAD ? LaneNames.key(trace, first) : key(first.lane()),
        sum.busyNanos(),
        sum.idleNanos(),
        lanes.stream().allMatch(it -> counted.test(it.lane())));
  }

  /** By name is the trace's own order, in which rank 9 comes before rank 10. */
  private Comparator<BusyRow> order() {
    return Comparator.comparingDouble(
        row ->
            switch (sort) {
              case NAME -> 0;
              case BUSY -> (double) -row.busyNanos;
              case IDLE -> (double) -row.idleNanos;
              case SHARE -> -row.busyNanos / (double) (row.busyNanos + row.idleNanos);
            });
  }
}
