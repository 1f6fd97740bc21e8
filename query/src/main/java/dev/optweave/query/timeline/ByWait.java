package dev.optweave.query.timeline;

import static dev.optweave.query.timeline.Values.seconds;

import dev.optweave.query.Listing;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.query.words.Words;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.WaitKind;
import dev.optweave.trace.analysis.WaitTotals;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The wait states, the longest first.
 *
 * @param laneSeconds the time of all the lanes, busy or idle
 */
public record ByWait(Topic by, double waitSeconds, double laneSeconds, List<Row> rows)
    implements Statistics, Listing<ByWait.Row> {

  /**
   * The waits of one lane, for one other, at one line.
   *
   * @param rootLane the cause of the longest wait; or if that lane was waiting too, the one at the
   *     end of the chain
   * @param call in which it waited, such as MPI_Recv
   * @param function that made this call, at the file and line
   * @param longestStartSeconds when the longest began
   * @param causeCall that the cause came to too late; for a lock, the call that took it. Of
   *     several, the one behind the most waiting
   */
  public record Row(
      WaitKind kind,
      @Nullable Integer rank,
      String lane,
      @Nullable Integer causeRank,
      String causeLane,
      String rootLane,
      double seconds,
      long count,
      double longestSeconds,
      double longestStartSeconds,
      String call,
      @Nullable String function,
      @Nullable String module,
      @Nullable String file,
      @Nullable Integer line,
      @Nullable String causeCall,
      @Nullable String causeFile,
      @Nullable Integer causeLine) {}

  private record Group(
      WaitKind kind,
      int lane,
      int causeLane,
      int region,
      @Nullable String function,
      @Nullable String file,
      @Nullable Integer line) {}

  private record Sum(WaitTotals.Key main, WaitTotals totals) {}

  public static ByWait of(TracedRun run, Scope scope, Words words) {
    Map<Group, Sum> sums = new LinkedHashMap<>();
    run.waits(scope).entrySet().stream()
        .sorted(Comparator.comparingLong(it -> -it.getValue().nanos()))
        .forEach(
            it ->
                sums.merge(
                    group(run, it.getKey()),
                    new Sum(it.getKey(), it.getValue()),
                    (first, more) -> new Sum(first.main, first.totals.plus(more.totals))));
    Activity all = run.activities(scope).stream().reduce(Activity.NONE, Activity::plus);
    return new ByWait(
        Topic.WAIT,
        seconds(sums.values().stream().mapToLong(it -> it.totals.nanos()).sum()),
        seconds(all.busyNanos() + all.idleNanos()),
        sums.entrySet().stream()
            .map(it -> row(run, it.getKey(), it.getValue().main, it.getValue().totals))
            .filter(
                row -> words.match(row.call + " " + Objects.requireNonNullElse(row.function, "")))
            .sorted(Comparator.comparingDouble(row -> -row.seconds))
            .toList());
  }

  /** One line can hold several call sites, as it does once a loop is unrolled. */
  private static Group group(TracedRun run, WaitTotals.Key key) {
    CodePlace place = run.callSite(key.site());
    String function =
        place.name() == null && key.callerRegion() >= 0
            ? run.name(key.callerRegion())
            : place.name();
    return new Group(
        key.kind(),
        key.lane(),
        key.causeLane(),
        key.region(),
        function,
        place.file(),
        place.line());
  }

  private static Row row(TracedRun run, Group group, WaitTotals.Key key, WaitTotals totals) {
    Trace trace = run.trace();
    CodePlace cause = run.callSite(key.causeSite());
    return new Row(
        key.kind(),
        Values.rank(trace.lane(key.lane()).lane().rank()),
        Values.key(trace, key.lane()),
        Values.rank(trace.lane(key.causeLane()).lane().rank()),
        Values.key(trace, key.causeLane()),
        Values.key(trace, run.analysis().rootCause(totals.longest())),
        seconds(totals.nanos()),
        totals.count(),
        seconds(totals.longest().nanos()),
        seconds(totals.longest().start()),
        run.name(key.region()),
        group.function,
        Values.module(run.callSite(key.site())),
        group.file,
        group.line,
        key.causeRegion() < 0 ? null : run.name(key.causeRegion()),
        cause.file(),
        cause.line());
  }
}
