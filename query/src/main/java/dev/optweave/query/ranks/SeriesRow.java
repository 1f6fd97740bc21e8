package dev.optweave.query.ranks;

import dev.optweave.profile.ranks.Series;
import dev.optweave.profile.ranks.Spread;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A series with its {@link Spread}.
 *
 * @param outliers how many ranks are
 */
public record SeriesRow(
    String name,
    Series.Kind kind,
    String unit,
    double least,
    double lowerQuartile,
    double median,
    double upperQuartile,
    double most,
    double mean,
    double deviation,
    @Nullable Double imbalance,
    int leastRank,
    int mostRank,
    int outliers,
    String key) {
  /** Empty if no rank has a value. */
  static Optional<SeriesRow> of(Series series, double[] values) {
    return Optional.ofNullable(Spread.of(values))
        .map(
            spread ->
                new SeriesRow(
                    series.name(),
                    series.kind(),
                    series.unit(),
                    spread.least(),
                    spread.lowerQuartile(),
                    spread.median(),
                    spread.upperQuartile(),
                    spread.most(),
                    spread.mean(),
                    spread.deviation(),
                    spread.imbalance(),
                    spread.leastRank(),
                    spread.mostRank(),
                    (int) Arrays.stream(values).filter(spread::isOutlier).count(),
                    series.key()));
  }
}
