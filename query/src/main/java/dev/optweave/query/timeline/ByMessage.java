package dev.optweave.query.timeline;

import static dev.optweave.query.timeline.Values.seconds;

import dev.optweave.query.Listing;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.trace.analysis.Durations;
import dev.optweave.trace.analysis.Traffic;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each rank sent to each other, the most bytes first. */
public record ByMessage(Topic by, List<Row> rows) implements Statistics, Listing<ByMessage.Row> {
  /**
   * Ranks are those of the world. A latency lasts from a send until its receive completes.
   *
   * @param betweenHosts null if a host is unknown
   * @param matched how many of the messages have a known receive
   * @param roundTrips requests that were answered; inferred from the order of the messages
   * @param oneSidedCount puts, gets and accumulates, which are not among the messages
   */
  public record Row(
      @Nullable Integer from,
      @Nullable Integer to,
      long count,
      long bytes,
      @Nullable Boolean betweenHosts,
      long matched,
      @Nullable Double meanLatencySeconds,
      @Nullable Double leastLatencySeconds,
      @Nullable Double mostLatencySeconds,
      long roundTrips,
      @Nullable Double meanRoundTripSeconds,
      long oneSidedCount,
      long oneSidedBytes) {}

  public static ByMessage of(TracedRun run, Scope scope) {
    Map<Integer, String> hosts = run.trace().hostsByRank();
    return new ByMessage(
        Topic.MESSAGE,
        run.traffic(scope).stream()
            .map(it -> row(it, hosts.get(it.from()), hosts.get(it.to())))
            .sorted(Comparator.comparingLong(it -> -it.bytes - it.oneSidedBytes))
            .toList());
  }

  private static Row row(Traffic traffic, @Nullable String fromHost, @Nullable String toHost) {
    Durations latencies = traffic.latencies();
    Durations trips = traffic.roundTrips();
    boolean matched = latencies.count() > 0;
    return new Row(
        Values.rank(traffic.from()),
        Values.rank(traffic.to()),
        traffic.count(),
        traffic.bytes(),
        (fromHost == null || toHost == null) ? null : !fromHost.equals(toHost),
        latencies.count(),
        matched ? seconds(latencies.meanNanos()) : null,
        matched ? seconds(latencies.leastNanos()) : null,
        matched ? seconds(latencies.mostNanos()) : null,
        trips.count(),
        trips.count() > 0 ? seconds(trips.meanNanos()) : null,
        traffic.oneSidedCount(),
        traffic.oneSidedBytes());
  }
}
