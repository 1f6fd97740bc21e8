package dev.optweave.query.ranks;

import dev.optweave.core.TimeWindow;
import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.Series;
import dev.optweave.profile.ranks.Series.Kind;
import dev.optweave.profile.ranks.Series.Part;
import dev.optweave.profile.ranks.Timer;
import dev.optweave.query.Query;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A page of the series of one metric, with their spreads. A search with a * also gives the sum of
 * the timers that it matches.
 */
public record RankSeriesQuery(
    @Nullable String subject,
    @Nullable TimeWindow window,
    @Nullable String metric,
    boolean inclusive,
    SeriesGroup group,
    String search,
    SeriesOrder sort,
    int offset,
    int limit)
    implements Query<RankSeriesQuery.RankSeriesAnswer> {
  public enum SeriesGroup {
    TIMERS,
    CALL_PATHS,
    COUNTERS,
    METADATA
  }

  public enum SeriesOrder {
    /** By how far the largest value is above the mean. */
    EXCESS,
    MEAN,
    IMBALANCE,
    OUTLIERS
  }

  /**
   * The groups are those that have series, and the rows are of the first if the wanted has none.
   */
  public record RankSeriesAnswer(
      int total, List<SeriesGroup> groups, SeriesGroup group, List<SeriesRow> rows) {}

  private record Key(
      @Nullable String subject, @Nullable TimeWindow window, @Nullable String metric, Part part) {}

  private record Rows(List<SeriesRow> all) {}

  @Override
  public RankSeriesAnswer answer(Workspace workspace) {
    Ranks ranks = Ranks.inAllLanes(workspace, subject, window);
    Key key = new Key(subject, window, metric, inclusive ? Part.INCLUSIVE : Part.EXCLUSIVE);
    List<SeriesRow> all =
        workspace
            .recent()
            .get(key, Rows.class, () -> new Rows(ranks.rows(ranks.metric(metric), key.part)))
            .all;
    List<SeriesGroup> groups = all.stream().map(RankSeriesQuery::groupOf).distinct().toList();
    SeriesGroup shown = groups.isEmpty() || groups.contains(group) ? group : groups.getFirst();
    Words words = new Words(search.replace('*', ' '));
    List<SeriesRow> rows =
        new ArrayList<>(
            all.stream()
                .filter(row -> groupOf(row) == shown && words.match(row.name()))
                .sorted(order())
                .toList());
    if (ranks.metric(metric) instanceof Metric its
        && ranks.all.sumOf(search.strip()) instanceof Timer sum) {
      Series series = ranks.all.series(sum, its, Part.EXCLUSIVE);
      SeriesRow.of(series, series.values()).ifPresent(rows::addFirst);
    }
    Window page = Window.of(offset, limit, rows.size());
    return new RankSeriesAnswer(rows.size(), groups, shown, rows.subList(page.first(), page.end()));
  }

  private Comparator<SeriesRow> order() {
    return Comparator.comparing((SeriesRow row) -> row.kind() != Kind.SUM)
        .thenComparingDouble(
            row ->
                switch (sort) {
                  case EXCESS -> 0;
                  case MEAN -> -row.mean();
                  case IMBALANCE -> -Objects.requireNonNullElse(row.imbalance(), 0.0);
                  case OUTLIERS -> -row.outliers();
                });
  }

  private static SeriesGroup groupOf(SeriesRow row) {
    return switch (row.kind()) {
      case SUM, TIMER, COLUMN -> SeriesGroup.TIMERS;
      case CALL_PATH, SAMPLE -> SeriesGroup.CALL_PATHS;
      case COUNTER -> SeriesGroup.COUNTERS;
      case METADATA -> SeriesGroup.METADATA;
    };
  }
}
