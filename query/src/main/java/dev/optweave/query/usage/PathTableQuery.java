package dev.optweave.query.usage;

import dev.optweave.query.Query;
import dev.optweave.query.lanes.CodeLink;
import dev.optweave.query.lanes.LaneNames;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.analysis.CriticalPath.Share;
import dev.optweave.trace.analysis.CriticalPath.Step;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A page of what the critical path is made of within a scope, the largest first. */
public record PathTableQuery(Scope scope, int offset, int limit)
    implements Query<PathTableQuery.PathTableAnswer> {

  /**
   * The path's time in one function, or before one call.
   *
   * @param function a region's number; -1, without a name, for code after a lane's last call
   * @param before whether this is untraced code that leads up to the call
   * @param lane the one that has most of it, which is {@code laneNanos}
   */
  public record PathTableRow(
      int function,
      int site,
      @Nullable Name name,
      boolean before,
      @Nullable Place place,
      long nanos,
      String lane,
      String laneKey,
      long laneNanos) {}

  public record PathTableAnswer(int total, long nanos, List<PathTableRow> rows) {}

  private record RankingKey(Scope scope) {}

  private record Ranking(List<Map.Entry<Step, Share>> steps) {}

  @Override
  public PathTableAnswer answer(Workspace workspace) {
    TracedRun run = workspace.subject(scope.subject()).requireTrace();
    List<Map.Entry<Step, Share>> steps =
        workspace.recent().get(new RankingKey(scope), Ranking.class, () -> rank(run)).steps;
    Window page = Window.of(offset, limit, steps.size());
    return new PathTableAnswer(
        steps.size(),
        steps.stream().mapToLong(it -> it.getValue().nanos()).sum(),
        steps.subList(page.first(), page.end()).stream()
            .map(it -> row(run, it.getKey(), it.getValue()))
            .toList());
  }

  private Ranking rank(TracedRun run) {
    return new Ranking(
        run.analysis().criticalPath().profile(run.slice(scope)).entrySet().stream()
            .sorted(Comparator.comparingLong(it -> -it.getValue().nanos()))
            .toList());
  }

  private static PathTableRow row(TracedRun run, Step step, Share share) {
    LaneTrace lane = run.trace().lane(share.lane());
    return new PathTableRow(
        step.region(),
        step.site(),
        step.region() < 0 ? null : Name.of(run.name(step.region())),
        step.isBefore(),
        CodeLink.placeOf(run.callSite(step.site())),
        share.nanos(),
        LaneNames.of(run.trace(), lane),
        LaneNames.key(run.trace(), lane),
        share.laneNanos());
  }
}
