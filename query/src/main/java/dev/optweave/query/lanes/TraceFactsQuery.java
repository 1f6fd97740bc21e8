package dev.optweave.query.lanes;

import dev.optweave.core.TimeWindow;
import dev.optweave.query.Query;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.Digest;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The size of a trace, and what is wrong with it. */
public record TraceFactsQuery(@Nullable String subject)
    implements Query<TraceFactsQuery.TraceFactsAnswer> {

  private static final int MOST_WARNINGS = 30;

  /**
   * Calls and messages include those that were only counted.
   *
   * @param lines that the timeline has with every lane open
   * @param stepNanos null unless it is a digest, whose boxes each stand for so much time
   */
  public record TraceFactsAnswer(
      String path,
      String format,
      String creator,
      TimeWindow extent,
      long hosts,
      int processes,
      int lanes,
      long lines,
      long calls,
      long messages,
      List<String> warnings,
      @Nullable Long stepNanos) {}

  @Override
  public TraceFactsAnswer answer(Workspace workspace) {
    Subject opened = workspace.subject(subject);
    TracedRun run = opened.requireTrace();
    Trace trace = run.trace();
    Stream<String> problems =
        run.problems().entrySet().stream().map(it -> it.getKey().describe(it.getValue()));
    Activity all = Activity.counted(trace);
    return new TraceFactsAnswer(
        opened.path().toString(),
        trace.definitions().format(),
        trace.definitions().creator(),
        trace.extent(),
        trace.lanes().stream().map(it -> it.lane().host()).distinct().count(),
        trace.processes().size(),
        trace.lanes().size(),
        sum(trace, it -> Math.max(1, it.calls().depth()) + it.spans().size() + it.series().size()),
        all.calls(),
        all.messages(),
        Stream.concat(problems, trace.warnings().stream()).limit(MOST_WARNINGS).toList(),
        trace.digest() instanceof Digest digest ? digest.stepNanos() : null);
  }

  private static long sum(Trace trace, ToLongFunction<LaneTrace> count) {
    return trace.lanes().stream().mapToLong(count).sum();
  }
}
