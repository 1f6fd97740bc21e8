package dev.optweave.query.timeline;

import static dev.optweave.query.timeline.Values.seconds;

import dev.optweave.query.Listing;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.query.words.Words;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.analysis.CriticalPath.Share;
import dev.optweave.trace.analysis.CriticalPath.Step;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the critical path is made of, the longest first.
 *
 * @param pathSeconds its length within the lanes and the window
 */
public record ByCriticalPath(Topic by, double pathSeconds, List<Row> rows)
    implements Statistics, Listing<ByCriticalPath.Row> {

  /**
   * Time in a function itself, or in code that isn't traced.
   *
   * @param name of the function; for untraced code such as "code before MPI_Send"
   * @param kind null for untraced code
   * @param file of the definition; for a library's call and the code before it, of the call
   * @param lane that has most of this time, namely laneSeconds
   */
  public record Row(
      String name,
      @Nullable RegionKind kind,
      @Nullable String module,
      @Nullable String file,
      @Nullable Integer line,
      double seconds,
      double percent,
      String lane,
      double laneSeconds) {}

  public static ByCriticalPath of(TracedRun run, Scope scope, Words words) {
    run.problems();
    Map<Step, Share> steps = run.analysis().criticalPath().profile(run.slice(scope));
    long whole = steps.values().stream().mapToLong(Share::nanos).sum();
    return new ByCriticalPath(
        Topic.CRITICAL_PATH,
        seconds(whole),
        steps.entrySet().stream()
            .map(it -> row(run, it.getKey(), it.getValue(), whole))
            .filter(row -> words.match(row.name))
            .sorted(Comparator.comparingDouble(row -> -row.seconds))
            .toList());
  }

  private static Row row(TracedRun run, Step step, Share share, long whole) {
    String name =
        step.region() < 0
            ? "code after the last call"
            : (step.isBefore() ? "code before " : "") + run.name(step.region());
    CodePlace place =
        step.isBefore() || step.site() >= 0
            ? run.callSite(step.site())
            : run.definition(step.region());
    return new Row(
        name,
        step.isBefore() ? null : run.trace().regions().get(step.region()).kind(),
        Values.module(place),
        place.file(),
        place.line(),
        seconds(share.nanos()),
        Values.percent(share.nanos(), whole),
        Values.key(run.trace(), share.lane()),
        seconds(share.laneNanos()));
  }
}
