package dev.optweave.query.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.optweave.core.TimeWindow;
import dev.optweave.query.Query;
import dev.optweave.query.lanes.LaneNames;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.weave.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** When the processes or threads of two traced runs were busy, on one scale of time. */
public record BothRunsQuery(Compared compared) implements Query<BothRunsQuery.BothRunsAnswer> {
  private static final int COLUMNS = 400;
  private static final int MOST_STRIPS = 8;

  /**
   * One worker, or several neighbours.
   *
   * @param busyPercent for each column of time
   */
  public record BusyStrip(String label, int workers, List<Integer> busyPercent) {}

  public record BusyRun(long nanos, List<BusyStrip> strips) {}

  public record BothRunsAnswer(BusyRun old, @JsonProperty("new") BusyRun now) {}

  @Override
  public BothRunsAnswer answer(Workspace workspace) {
    TracedRuns runs = TraceChangesQuery.tracesOf(workspace, compared);
    Trace old = runs.run(true).trace();
    Trace now = runs.run(false).trace();
    double columnNanos = Math.max(1, Math.max(nanos(old), nanos(now)) / (double) COLUMNS);
    return new BothRunsAnswer(run(old, columnNanos), run(now, columnNanos));
  }

  private static BusyRun run(Trace trace, double columnNanos) {
    List<List<LaneTrace>> workers = Slice.whole(trace).workers();
    int each = Math.ceilDiv(workers.size(), MOST_STRIPS);
    List<BusyStrip> strips = new ArrayList<>();
    for (int first = 0; first < workers.size(); first += each) {
      List<List<LaneTrace>> group = workers.subList(first, Math.min(workers.size(), first + each));
      List<LaneTrace> lanes = group.stream().flatMap(List::stream).toList();
      strips.add(
          new BusyStrip(
              trace.processes().size() > 1
                  ? LaneNames.process(trace, lanes.getFirst().lane())
                  : LaneNames.of(trace, lanes.getFirst()),
              group.size(),
              busyPercent(trace, lanes, columnNanos)));
    }
    return new BusyRun(nanos(trace), strips);
  }

  private static List<Integer> busyPercent(Trace trace, List<LaneTrace> lanes, double columnNanos) {
    long start = trace.extent().start();
    long[] before =
        IntStream.rangeClosed(0, COLUMNS)
            .mapToLong(column -> start + (long) (column * columnNanos))
            .map(time -> lanes.stream().mapToLong(it -> trace.busy(it).nanosBefore(time)).sum())
            .toArray();
    return IntStream.range(0, COLUMNS)
        .mapToObj(
            i ->
                Math.clamp(
                    Math.round(100.0 * (before[i + 1] - before[i]) / columnNanos / lanes.size()),
                    0,
                    100))
        .toList();
  }

  private static long nanos(Trace trace) {
    TimeWindow extent = trace.extent();
    return extent.end() - extent.start();
  }
}
