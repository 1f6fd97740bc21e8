package dev.optweave.query.diff;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.query.lanes.CodeLink;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Window;
import dev.optweave.trace.analysis.WaitKind;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.diff.Pair;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of the waits, or else of the functions, of two traces. */
public record TraceChangesQuery(Compared compared, boolean ofWaits, int offset, int limit)
    implements Query<TraceChangesQuery.TraceChangesAnswer> {

  /**
   * The waits at a line, or the calls of a function.
   *
   * @param kind null for a function
   * @param caller the function that waited
   * @param link into the new build, unless only the old run has it
   */
  public record TraceChangeRow(
      @Nullable WaitKind kind,
      Name name,
      @Nullable Name caller,
      CodeLink link,
      long oldCount,
      long newCount,
      Measure seconds) {}

  public record TraceChangesAnswer(double largestChange, int total, List<TraceChangeRow> rows) {}

  @Override
  public TraceChangesAnswer answer(Workspace workspace) {
    TracedRuns runs = tracesOf(workspace, compared);
    List<Pair<TracedRuns.Sum>> all = ofWaits ? runs.waits : runs.calls;
    Window page = Window.of(offset, limit, all.size());
    return new TraceChangesAnswer(
        Math.abs(runs.seconds(all.stream().limit(1).toList()).change()),
        all.size(),
        all.subList(page.first(), page.end()).stream().map(it -> row(runs, it)).toList());
  }

  static TracedRuns tracesOf(Workspace workspace, Compared compared) {
    if (compared.differences(workspace).traces instanceof TracedRuns runs) {
      return runs;
    }
    throw new InputException("both runs need a trace; make each with optweave record --trace");
  }

  private TraceChangeRow row(TracedRuns runs, Pair<TracedRuns.Sum> pair) {
    TracedRuns.Sum sum = pair.either();
    return new TraceChangeRow(
        sum.kind(),
        Name.of(sum.name()),
        ofWaits && sum.place().name() instanceof String caller ? Name.of(caller) : null,
        ofWaits ? CodeLink.toLine(sum.place()) : CodeLink.toFunction(sum.place()),
        pair.old() instanceof TracedRuns.Sum old ? old.count() : 0,
        pair.now() instanceof TracedRuns.Sum now ? now.count() : 0,
        runs.seconds(List.of(pair)));
  }
}
