package dev.optweave.query.summary;

import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Trace;
import dev.optweave.trace.UnlistedCalls;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.Digest;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The totals of a trace. A message counts where it is sent.
 *
 * @param calls with those that never ended or were only counted
 */
public record TraceSummary(
    int lanes, long calls, long messages, long messageBytes, TraceFacts trace) {
  /**
   * What else a trace holds.
   *
   * @param creator the program that wrote it
   * @param collectives one for each rank that took part
   * @param throttled the functions whose later calls were only counted
   * @param clockOffsetSeconds the most that aligning the clocks moved a time
   * @param digestOf the trace that this is a digest of, if it is one
   * @param problems how often each thing was wrong
   */
  public record TraceFacts(
      String format,
      @Nullable String creator,
      double seconds,
      int hosts,
      int processes,
      int ranks,
      long collectives,
      int counters,
      long unlistedCalls,
      List<String> throttled,
      double clockOffsetSeconds,
      List<ProblemCount> problems,
      @Nullable String digestOf) {}

  public record ProblemCount(Problem problem, long count) {}

  public static TraceSummary of(TracedRun run) {
    Trace trace = run.trace();
    Activity all = Activity.counted(trace);
    return new TraceSummary(
        trace.lanes().size(), all.calls(), all.messages(), all.messageBytes(), facts(run));
  }

  private static TraceFacts facts(TracedRun run) {
    Trace trace = run.trace();
    List<LaneTrace> lanes = trace.lanes();
    Digest digest = trace.digest();
    String creator = trace.definitions().creator();
    return new TraceFacts(
        trace.definitions().format(),
        creator.isEmpty() ? null : creator,
        (trace.extent().end() - trace.extent().start()) / 1e9,
        (int)
            lanes.stream()
                .map(it -> it.lane().host())
                .filter(it -> !it.isEmpty())
                .distinct()
                .count(),
        trace.processes().size(),
        (int) trace.processes().stream().filter(it -> it.getFirst().lane().rank() >= 0).count(),
        digest != null
            ? digest.lanes().stream().mapToLong(Digest.LaneTotals::collectives).sum()
            : lanes.stream().mapToLong(it -> it.collectives().size()).sum(),
        trace.counters().size(),
        lanes.stream()
            .flatMap(it -> it.unlistedCalls().stream())
            .mapToLong(UnlistedCalls::calls)
            .sum(),
        lanes.stream()
            .map(LaneTrace::marks)
            .flatMap(TraceSummary::throttled)
            .distinct()
            .map(run::name)
            .sorted()
            .toList(),
        lanes.stream().mapToLong(it -> Math.abs(it.clockOffsetNanos())).max().orElse(0) / 1e9,
        run.problems().entrySet().stream()
            .map(it -> new ProblemCount(it.getKey(), it.getValue()))
            .toList(),
        digest == null ? null : digest.source());
  }

  private static Stream<Integer> throttled(Events marks) {
    return LongStream.range(0, marks.size())
        .filter(row -> marks.kind(row) == EventKind.THROTTLED)
        .mapToObj(row -> (int) marks.key(row));
  }
}
