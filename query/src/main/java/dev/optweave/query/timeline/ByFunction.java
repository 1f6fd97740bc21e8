package dev.optweave.query.timeline;

import static dev.optweave.query.timeline.Values.seconds;

import dev.optweave.query.Listing;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.query.words.Words;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.analysis.CallTotals;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions and other regions, the greatest exclusive time first. */
public record ByFunction(Topic by, List<Row> rows) implements Statistics, Listing<ByFunction.Row> {
  /**
   * Times are summed over lanes.
   *
   * @param unlistedCalls those of the calls that were only counted, as a throttled function's are
   * @param bytes that its calls sent, put, got, read or wrote
   * @param imbalanceSeconds by how much its exclusive time on the busiest process, or thread of a
   *     single process, exceeds the mean
   */
  public record Row(
      String name,
      RegionKind kind,
      @Nullable String symbol,
      @Nullable String module,
      @Nullable String file,
      @Nullable Integer line,
      long calls,
      long unlistedCalls,
      double inclusiveSeconds,
      double exclusiveSeconds,
      double longestSeconds,
      long bytes,
      double imbalanceSeconds,
      String busiestLane) {}

  public static ByFunction of(TracedRun run, Scope scope, Words words) {
    List<List<LaneTrace>> workers = run.slice(scope).workers();
    Map<Integer, String> keys = new HashMap<>();
    for (List<LaneTrace> worker : workers) {
      LaneTrace first = worker.getFirst();
      keys.put(
          first.index(),
          worker.size() > 1 ? first.lane().processKey() : Values.key(run.trace(), first.index()));
    }
    return new ByFunction(
        Topic.FUNCTION,
        run.calls(scope).entrySet().stream()
            .filter(it -> words.match(run.name(it.getKey())))
            .map(it -> row(run, it.getKey(), it.getValue(), keys))
            .sorted(
                Comparator.comparingDouble((Row it) -> -it.exclusiveSeconds)
                    .thenComparingLong(it -> -it.calls)
                    .thenComparing(Row::name))
            .toList());
  }

  private static Row row(
      TracedRun run, int region, CallTotals totals, Map<Integer, String> workers) {
    CodePlace place = run.definition(region);
    String busiest = workers.get(totals.busiestLane());
    return new Row(
        run.name(region),
        run.trace().regions().get(region).kind(),
        place.symbol(),
        Values.module(place),
        place.file(),
        place.line(),
        totals.calls(),
        totals.unlisted(),
        seconds(totals.inclusiveNanos()),
        seconds(totals.exclusiveNanos()),
        seconds(totals.longestNanos()),
        totals.bytes(),
        busiest == null
            ? 0
            : seconds(totals.mostExclusiveNanos() - totals.exclusiveNanos() / workers.size()),
        busiest == null ? Values.key(run.trace(), totals.busiestLane()) : busiest);
  }
}
