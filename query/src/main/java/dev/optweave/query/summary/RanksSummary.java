package dev.optweave.query.summary;

import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.Series;
import dev.optweave.profile.ranks.Series.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * A TAU profile, or a table of values per rank.
 *
 * @param ranks without the missing ones
 * @param rankProperties the names of the numbers in the metadata, or of the columns
 * @param metadata that which is the same on all ranks that give it
 */
public record RanksSummary(
    int ranks,
    int threads,
    List<Integer> missingRanks,
    List<String> metrics,
    int timers,
    int callPaths,
    int userEvents,
    List<String> rankProperties,
    Map<String, String> metadata) {
  static RanksSummary of(RankValues values) {
    return new RanksSummary(
        values.size() - values.missing().length,
        values.threads().size(),
        Arrays.stream(values.missing()).boxed().toList(),
        values.metrics().stream().map(Metric::name).toList(),
        names(values, Kind.TIMER).size(),
        names(values, Kind.CALL_PATH).size(),
        names(values, Kind.COUNTER).size(),
        names(values, values.metrics().isEmpty() ? Kind.COLUMN : Kind.METADATA).stream()
            .filter(name -> !values.sharedMetadata().containsKey(name))
            .toList(),
        values.sharedMetadata());
  }

  private static List<String> names(RankValues values, Kind kind) {
    return values.series().stream()
        .filter(it -> it.kind() == kind)
        .map(Series::name)
        .distinct()
        .toList();
  }
}
