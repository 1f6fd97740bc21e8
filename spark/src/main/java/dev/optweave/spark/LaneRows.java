package dev.optweave.spark;

import dev.optweave.core.Lane;
import dev.optweave.core.TimeWindow;
import dev.optweave.trace.Calls;
import dev.optweave.trace.Counter;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.Analysis;
import dev.optweave.trace.analysis.CallTotals;
import dev.optweave.trace.analysis.Durations;
import dev.optweave.trace.analysis.Readings;
import dev.optweave.trace.analysis.Traffic;
import dev.optweave.trace.analysis.WaitTotals;
import dev.optweave.trace.match.Deliveries;
import dev.optweave.weave.digest.TraceRows.CallRow;
import dev.optweave.weave.digest.TraceRows.CounterRow;
import dev.optweave.weave.digest.TraceRows.LaneRow;
import dev.optweave.weave.digest.TraceRows.MessageRow;
import dev.optweave.weave.digest.TraceRows.MetadataRow;
import dev.optweave.weave.digest.TraceRows.ProblemRow;
import dev.optweave.weave.digest.TraceRows.StepRow;
import dev.optweave.weave.digest.TraceRows.ThrottleRow;
import dev.optweave.weave.digest.TraceRows.WaitRow;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Runs the analyses on the lanes of a group, and writes down what they find. */
final class LaneRows {
  private final Group group;
  private final Trace trace;
  private final Analysis analysis;
  private final Deliveries deliveries;
  private final Batch.Packer out;

  LaneRows(Group group, ShuffledPeers peers, Batch.Packer out) {
    this.group = group;
    this.out = out;
    trace = group.trace;
    deliveries = peers;
    analysis = new Analysis(trace, peers);
  }

  void addAll(Set<Integer> tracedRanks, Steps steps) {
    trace.warnings().forEach(out);
    for (LaneTrace lane : trace.lanes()) {
      int number = group.global(lane.index());
      Slice alone = new Slice(List.of(lane), Slice.ALWAYS);
      addLane(number, lane, alone);
      Map<Problem, Long> problems = deliveries.problems(lane, tracedRanks);
      problems.putAll(lane.problems());
      problems.forEach((problem, count) -> out.accept(new ProblemRow(number, problem, count)));
      new TreeMap<>(CallTotals.of(trace, alone))
          .forEach(
              (region, it) ->
                  out.accept(
                      new CallRow(
                          number,
                          region,
                          it.calls(),
                          it.unlisted(),
                          it.inclusiveNanos(),
                          it.exclusiveNanos(),
                          it.longestNanos(),
                          it.bytes())));
      Traffic.sentBy(analysis, lane).forEach(it -> addTraffic(number, it));
      addWaits(number, lane, alone);
      addCounters(number, lane, alone);
      if (lane.life() instanceof TimeWindow life) {
        addTimeline(number, lane, life, steps);
      }
    }
  }

  private void addLane(int number, LaneTrace lane, Slice alone) {
    Lane it = lane.lane();
    TimeWindow life = lane.life();
    Activity activity = Activity.of(trace, lane, alone);
    out.accept(
        new LaneRow(
            number,
            it.host(),
            it.rank(),
            it.pid(),
            it.thread(),
            it.name(),
            trace.definitions().processNames().get(it.processKey()),
            lane.role(),
            life == null ? null : life.start(),
            life == null ? null : life.end(),
            lane.clockOffsetNanos(),
            activity.busyNanos(),
            activity.idleNanos(),
            activity.calls(),
            activity.messages(),
            activity.messageBytes(),
            lane.collectives().size()));
    lane.metadata().forEach((name, value) -> out.accept(new MetadataRow(number, name, value)));
    Events marks = lane.marks();
    for (long row = 0; row < marks.size(); row++) {
      if (marks.kind(row) == EventKind.THROTTLED) {
        out.accept(new ThrottleRow(number, (int) marks.key(row), marks.time(row)));
      }
    }
  }

  private void addTraffic(int number, Traffic it) {
    Durations latencies = it.latencies();
    Durations trips = it.roundTrips();
    out.accept(
        new MessageRow(
            number,
            it.to(),
            it.count(),
            it.bytes(),
            it.oneSidedCount(),
            it.oneSidedBytes(),
            latencies.count(),
            latencies.sumNanos(),
            least(latencies),
            most(latencies),
            trips.count(),
            trips.sumNanos(),
            least(trips),
            most(trips)));
  }

  /** A row's root is its cause, until the chain is followed. */
  private void addWaits(int number, LaneTrace lane, Slice alone) {
    int nth = 0;
    for (Map.Entry<WaitTotals.Key, WaitTotals> entry : WaitTotals.of(analysis, alone).entrySet()) {
      WaitTotals.Key key = entry.getKey();
      WaitTotals totals = entry.getValue();
      int cause = group.global(key.causeLane());
      out.accept(
          new Chains.Chain(
              new WaitRow(
                  number,
                  nth++,
                  key.kind(),
                  key.region(),
                  key.site(),
                  key.callerRegion(),
                  cause,
                  key.causeRegion(),
                  key.causeSite(),
                  totals.count(),
                  totals.nanos(),
                  totals.longest().start(),
                  totals.longest().end(),
                  cause)));
    }
    Chains.LaneWaits.pack(group, lane.index(), analysis.waits(lane.index()), out);
  }

  private void addCounters(int number, LaneTrace lane, Slice alone) {
    int nth = 0;
    for (Readings it : Readings.of(trace, lane, alone)) {
      Counter counter = trace.counters().get(it.counter());
      out.accept(
          new CounterRow(
              number,
              nth++,
              counter.name(),
              counter.unit(),
              it.count(),
              it.least(),
              it.sum(),
              it.most(),
              it.change(),
              it.others()));
    }
  }

  private void addTimeline(int number, LaneTrace lane, TimeWindow life, Steps steps) {
    Calls calls = lane.calls();
    for (long start = life.start(), end; start < life.end(); start = end) {
      end = Math.min(life.end(), steps.endOf(start));
      Map<Integer, Long> nanos = new TreeMap<>();
      calls.stretches(
          start,
          end,
          (from, to, call) ->
              nanos.merge(call == Calls.NONE ? -1 : calls.region(call), to - from, Long::sum));
      int region = Collections.max(nanos.entrySet(), Map.Entry.comparingByValue()).getKey();
      out.accept(
          new StepRow(number, start, end, region, trace.busy(lane).nanosBetween(start, end)));
    }
  }

  private static long least(Durations durations) {
    return durations.count() == 0 ? 0 : durations.leastNanos();
  }

  private static long most(Durations durations) {
    return durations.count() == 0 ? 0 : durations.mostNanos();
  }
}
