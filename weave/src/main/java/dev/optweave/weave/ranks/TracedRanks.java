package dev.optweave.weave.ranks;

import dev.optweave.core.Parallel;
import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.RankValuesBuilder;
import dev.optweave.profile.ranks.Series.Kind;
import dev.optweave.profile.ranks.Timer;
import dev.optweave.trace.Counter;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Region;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.CallTotals;
import dev.optweave.trace.analysis.Readings;
import dev.optweave.trace.analysis.WaitTotals;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A trace's regions as timers. Computation is the time in which a thread was busy outside MPI. */
final class TracedRanks {
  private record Totals(Map<Integer, CallTotals> calls, Activity activity, long waitNanos) {}

  private final TracedRun run;
  private final Trace trace;
  private final RankValuesBuilder values;

  TracedRanks(TracedRun run, RankValuesBuilder values) {
    this.run = run;
    this.trace = run.trace();
    this.values = values;
  }

  void add(Slice slice) {
    List<LaneTrace> lanes = slice.lanes().stream().filter(it -> it.lane().rank() >= 0).toList();
    List<Totals> totals =
        Parallel.map(lanes.size(), i -> count(new Slice(List.of(lanes.get(i)), slice.window())));
    for (int i = 0; i < lanes.size(); i++) {
      LaneTrace lane = lanes.get(i);
      int rank = lane.lane().rank();
      values.expect(rank + 1);
      if (lane.life() == null && lane.unlistedCalls().isEmpty()) {
        continue;
      }
      int thread = values.thread(rank, Long.toString(lane.lane().thread()));
      values.host(rank, lane.lane().host());
      lane.metadata().forEach((name, value) -> values.metadata(name, rank, value));
      Readings.of(trace, lane, slice).forEach(readings -> addCounter(readings, rank));
      if (lane.role() != LaneRole.ANNOTATIONS) {
        addTimers(thread, rank, totals.get(i));
      }
    }
  }

  private Totals count(Slice one) {
    return new Totals(
        new TreeMap<>(CallTotals.of(trace, one)),
        Activity.of(trace, one.lanes().getFirst(), one),
        WaitTotals.of(run.analysis(), one).values().stream().mapToLong(WaitTotals::nanos).sum());
  }

  private void addTimers(int thread, int rank, Totals totals) {
    values.measured(thread, Metric.TIME);
    long mpi = 0;
    long mpiFiles = 0;
    for (Map.Entry<Integer, CallTotals> entry : totals.calls.entrySet()) {
      int number = entry.getKey();
      CallTotals calls = entry.getValue();
      Timer timer = values.timer(Kind.TIMER, run.name(number), () -> place(run.definition(number)));
      values.cost(
          timer,
          thread,
          Metric.TIME,
          (double) calls.calls(),
          micros(calls.exclusiveNanos()),
          micros(calls.inclusiveNanos()));
      Region region = trace.regions().get(number);
      if (region.kind() == RegionKind.MPI) {
        mpi += calls.exclusiveNanos();
      } else if (region.kind() == RegionKind.IO && region.name().startsWith("MPI_")) {
        mpiFiles += calls.exclusiveNanos();
      }
    }
    Activity activity = totals.activity;
    values.sum(
        RankValues.COMPUTATION, thread, Metric.TIME, micros(activity.busyNanos() - mpiFiles));
    values.sum(RankValues.MPI, thread, Metric.TIME, micros(mpi + mpiFiles));
    values.sum(RankValues.WAITING, thread, Metric.TIME, micros(totals.waitNanos));
    values.sum(
        RankValues.TOTAL, thread, Metric.TIME, micros(activity.busyNanos() + activity.idleNanos()));
    if (activity.messages() > 0) {
      values.counter(
          "messages sent",
          "B",
          rank,
          (double) activity.messages(),
          (double) activity.messageBytes());
    }
  }

  private void addCounter(Readings readings, int rank) {
    if (readings.others() == 0 && Double.isFinite(readings.sum())) {
      Counter counter = trace.counters().get(readings.counter());
      values.counter(
          counter.name(), counter.unit(), rank, (double) readings.count(), readings.sum());
    }
  }

  private static Timer.@Nullable Place place(CodePlace place) {
    return place.file() instanceof String file && place.line() instanceof Integer line
        ? new Timer.Place(file, line, place.module() instanceof CodeModule it ? it.id() : null)
        : null;
  }

  private static double micros(long nanos) {
    return (double) nanos / 1000;
  }
}
