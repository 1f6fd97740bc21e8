package dev.optweave.query.timeline;

import static dev.optweave.query.timeline.Values.seconds;

import dev.optweave.core.Lane;
import dev.optweave.query.Listing;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.Balance;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Threads, processes or hosts, in the order of the timeline.
 *
 * @param imbalance null unless work is shared among two or more
 */
public record ByLane(Topic by, @Nullable Imbalance imbalance, List<Row> rows)
    implements Statistics, Listing<ByLane.Row> {

  /**
   * Times are summed over threads.
   *
   * @param lane as --lanes takes it
   * @param waitSeconds the part of its idle time for which another lane is known to be the cause
   * @param causedWaitSeconds that others waited for it
   * @param criticalSeconds that it spent on the critical path; null in a digest
   * @param messages that it sent
   * @param clockOffsetSeconds the most that aligning the clocks moved one of its times
   */
  public record Row(
      String lane,
      @Nullable String name,
      @Nullable String host,
      @Nullable Integer rank,
      int processes,
      int threads,
      double busySeconds,
      double idleSeconds,
      double busyPercent,
      double waitSeconds,
      double causedWaitSeconds,
      @Nullable Double criticalSeconds,
      long calls,
      long messages,
      long messageBytes,
      double clockOffsetSeconds,
      Map<String, String> metadata) {}

  /**
   * How evenly the processes, or the threads of a single process, were busy.
   *
   * @param percent by which the busiest exceeds the mean
   */
  public record Imbalance(
      String among,
      int count,
      double percent,
      double meanBusySeconds,
      String busiestLane,
      double mostBusySeconds,
      String idlestLane,
      double leastBusySeconds) {

    public static @Nullable Imbalance of(Trace trace, Slice slice) {
      if (!(Balance.of(trace, slice) instanceof Balance balance)) {
        return null;
      }
      Function<Lane, String> key = balance.ofProcesses() ? Lane::processKey : Lane::key;
      return new Imbalance(
          balance.ofProcesses() ? "processes" : "threads",
          balance.workers(),
          Math.rint(1e4 * balance.imbalance()) / 100,
          seconds(balance.meanBusyNanos()),
          key.apply(trace.lane(balance.busiestLane()).lane()),
          seconds(balance.mostBusyNanos()),
          key.apply(trace.lane(balance.idlestLane()).lane()),
          seconds(balance.leastBusyNanos()));
    }
  }

  public static ByLane of(TracedRun run, Scope scope, Topic by) {
    Slice slice = run.slice(scope);
    Function<Lane, String> key =
        switch (by) {
          case HOST -> Lane::hostKey;
          case PROCESS -> Lane::processKey;
          default -> Lane::key;
        };
    Sums sums = new Sums(run, scope, slice);
    List<LaneTrace> working =
        slice.lanes().stream().filter(it -> it.role() != LaneRole.ANNOTATIONS).toList();
    return new ByLane(
        by,
        Imbalance.of(run.trace(), slice),
        Slice.group(working, key).stream().map(lanes -> sums.row(by, key, lanes)).toList());
  }

  /** What is known of each lane, by its index. */
  private static final class Sums {
    private final Trace trace;
    private final Activity[] activities;
    private final long[] waited;
    private final long[] caused;
    private final long @Nullable [] critical;

    Sums(TracedRun run, Scope scope, Slice slice) {
      trace = run.trace();
      activities = new Activity[trace.lanes().size()];
      List<Activity> ofSlice = run.activities(scope);
      for (int i = 0; i < ofSlice.size(); i++) {
        activities[slice.lanes().get(i).index()] = ofSlice.get(i);
      }
      waited = new long[activities.length];
      caused = new long[activities.length];
      run.waits(new Scope(scope.subject(), List.of(), scope.window()))
          .forEach(
              (wait, totals) -> {
                waited[wait.lane()] += totals.nanos();
                caused[wait.causeLane()] += totals.nanos();
              });
      critical = trace.digest() != null ? null : run.analysis().criticalPath().nanosByLane(slice);
    }

    Row row(Topic by, Function<Lane, String> key, List<LaneTrace> lanes) {
      Lane first = lanes.getFirst().lane();
      Activity all =
          lanes.stream().map(it -> activities[it.index()]).reduce(Activity.NONE, Activity::plus);
      Map<String, String> metadata = new TreeMap<>();
      if (by != Topic.HOST) {
        lanes.forEach(lane -> metadata.putAll(lane.metadata()));
      }
      String process = trace.definitions().processNames().get(first.processKey());
      return new Row(
          key.apply(first),
          by == Topic.HOST ? null : by == Topic.PROCESS ? process : Values.known(first.name()),
          Values.known(first.host()),
          by == Topic.HOST ? null : Values.rank(first.rank()),
          Slice.group(lanes, Lane::processKey).size(),
          lanes.size(),
          seconds(all.busyNanos()),
          seconds(all.idleNanos()),
          Values.percent(all.busyNanos(), all.busyNanos() + all.idleNanos()),
          sum(lanes, waited),
          sum(lanes, caused),
          critical == null ? null : sum(lanes, critical),
          all.calls(),
          all.messages(),
          all.messageBytes(),
          seconds(
              lanes.stream()
                  .map(LaneTrace::clockOffsetNanos)
                  .max(Comparator.comparingLong(Math::abs))
                  .orElseThrow()),
          metadata);
    }

    private static double sum(List<LaneTrace> lanes, long[] nanos) {
      return seconds(lanes.stream().mapToLong(lane -> nanos[lane.index()]).sum());
    }
  }
}
