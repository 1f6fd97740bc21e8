package dev.optweave.query.ranks;

import dev.optweave.profile.ranks.Correlations;
import dev.optweave.profile.ranks.Correlations.CausalRole;
import dev.optweave.profile.ranks.Correlations.Correlation;
import dev.optweave.profile.ranks.Series;
import org.jspecify.annotations.Nullable;

/**
 * How another series goes with the chosen one.
 *
 * @param property whether it describes the ranks' work, and so could be a cause
 * @param correlation Pearson's r
 * @param partial what remains of it with {@code given} held fixed
 * @param role inferred
 */
public record CorrelationRow(
    String name,
    Series.Kind kind,
    boolean property,
    double correlation,
    @Nullable Double partial,
    @Nullable String given,
    @Nullable CausalRole role,
    String key) {
  static CorrelationRow of(Correlation found) {
    Series series = found.series();
    return new CorrelationRow(
        series.label(),
        series.kind(),
        Correlations.isProperty(series),
        found.r(),
        found.partial(),
        found.given() instanceof Series given ? given.label() : null,
        found.role(),
        series.key());
  }
}
