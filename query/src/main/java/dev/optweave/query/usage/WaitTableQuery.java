package dev.optweave.query.usage;

import dev.optweave.query.Query;
import dev.optweave.query.lanes.CodeLink;
import dev.optweave.query.lanes.LaneNames;
import dev.optweave.query.lanes.TraceEvent;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.trace.Calls;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.WaitKind;
import dev.optweave.trace.analysis.WaitTotals;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A page of the waits in a scope, the largest first. */
public record WaitTableQuery(Scope scope, By by, int offset, int limit)
    implements Query<WaitTableQuery.WaitTableAnswer> {

  public enum By {
    /** The waits of all lanes at one line are a row. */
    LINE,
    /** Each lane has a row for each lane that it waited for there. */
    LANE
  }

  /**
   * Waits of one kind at one line.
   *
   * @param lane the one that waited, or how many did
   * @param cause the lane that caused most of it, which is {@code causeNanos}
   * @param longest the call with the longest of the waits for that lane; a digest may lack it
   */
  public record WaitTableRow(
      WaitKind kind,
      Name function,
      @Nullable Place place,
      String lane,
      String cause,
      long causeNanos,
      long count,
      long nanos,
      @Nullable TraceEvent longest) {}

  /** Both times are summed over the scope's lanes. */
  public record WaitTableAnswer(
      int total, long waitedNanos, long laneNanos, long mostNanos, List<WaitTableRow> rows) {}

  private record Group(WaitKind kind, int region, @Nullable Place place, int lane, int cause) {}

  private record Sum(Group group, long nanos, List<Map.Entry<WaitTotals.Key, WaitTotals>> parts) {}

  private record RankingKey(Scope scope, By by) {}

  private record Ranking(List<Sum> sums) {}

  @Override
  public WaitTableAnswer answer(Workspace workspace) {
    TracedRun run = workspace.subject(scope.subject()).requireTrace();
    List<Sum> sums =
        workspace.recent().get(new RankingKey(scope, by), Ranking.class, () -> rank(run)).sums;
    Window page = Window.of(offset, limit, sums.size());
    return new WaitTableAnswer(
        sums.size(),
        sums.stream().mapToLong(Sum::nanos).sum(),
        run.activities(scope).stream().mapToLong(it -> it.busyNanos() + it.idleNanos()).sum(),
        sums.isEmpty() ? 0 : sums.getFirst().nanos,
        sums.subList(page.first(), page.end()).stream().map(sum -> row(run, sum)).toList());
  }

  private Ranking rank(TracedRun run) {
    Map<Group, List<Map.Entry<WaitTotals.Key, WaitTotals>>> groups = new LinkedHashMap<>();
    for (Map.Entry<WaitTotals.Key, WaitTotals> entry : run.waits(scope).entrySet()) {
      WaitTotals.Key key = entry.getKey();
      Place place = CodeLink.placeOf(run.callSite(key.site()));
      Group group =
          by == By.LINE
              ? new Group(key.kind(), key.region(), place, -1, -1)
              : new Group(key.kind(), key.region(), place, key.lane(), key.causeLane());
      groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(entry);
    }
    return new Ranking(
        groups.entrySet().stream()
            .map(it -> new Sum(it.getKey(), nanos(it.getValue()), it.getValue()))
            .sorted(Comparator.comparingLong(sum -> -sum.nanos))
            .toList());
  }

  private static long nanos(List<Map.Entry<WaitTotals.Key, WaitTotals>> parts) {
    return parts.stream().mapToLong(it -> it.getValue().nanos()).sum();
  }

  private static WaitTableRow row(TracedRun run, Sum sum) {
    Trace trace = run.trace();
    Set<Integer> lanes = new HashSet<>();
    Map<Integer, List<Map.Entry<WaitTotals.Key, WaitTotals>>> byCause = new TreeMap<>();
    for (Map.Entry<WaitTotals.Key, WaitTotals> part : sum.parts) {
      lanes.add(part.getKey().lane());
      byCause.computeIfAbsent(part.getKey().causeLane(), _ -> new ArrayList<>()).add(part);
    }
    List<Map.Entry<WaitTotals.Key, WaitTotals>> caused =
        Collections.max(byCause.values(), Comparator.comparingLong(WaitTableQuery::nanos));
    Map.Entry<WaitTotals.Key, WaitTotals> longest =
        Collections.max(caused, Comparator.comparingLong(it -> it.getValue().longest().nanos()));
    int lane = longest.getKey().lane();
    long call = longest.getValue().longest().call();
    return new WaitTableRow(
        sum.group.kind,
        Name.of(run.name(sum.group.region)),
        sum.group.place,
        lanes.size() == 1 ? LaneNames.of(trace, trace.lane(lane)) : lanes.size() + " lanes",
        LaneNames.of(trace, trace.lane(longest.getKey().causeLane())),
        nanos(caused),
        sum.parts.stream().mapToLong(it -> it.getValue().count()).sum(),
        sum.nanos,
        call == Calls.NONE ? null : TraceEvent.call(lane, call));
  }
}
