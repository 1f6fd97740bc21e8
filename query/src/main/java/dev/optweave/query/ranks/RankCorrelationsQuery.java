package dev.optweave.query.ranks;

import dev.optweave.core.TimeWindow;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What goes most closely with a series, which is named as for {@link RankValuesQuery}. */
public record RankCorrelationsQuery(
    @Nullable String subject, @Nullable TimeWindow window, @Nullable String series)
    implements Query<RankCorrelationsQuery.RankCorrelationsAnswer> {
  private static final int MOST_ROWS = 500;

  public record RankCorrelationsAnswer(List<CorrelationRow> rows) {}

  @Override
  public RankCorrelationsAnswer answer(Workspace workspace) {
    Ranks ranks = Ranks.inAllLanes(workspace, subject, window);
    return new RankCorrelationsAnswer(
        ranks.correlations(ranks.series(series)).stream().limit(MOST_ROWS).toList());
  }
}
