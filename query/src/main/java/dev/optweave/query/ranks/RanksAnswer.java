package dev.optweave.query.ranks;

import dev.optweave.query.Listing;
import dev.optweave.query.ranks.RanksQuery.RanksTopic;
import dev.optweave.query.words.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A listing whose rows depend on what was asked for. No missing rank has a row or is counted. */
public sealed interface RanksAnswer {
  List<Integer> missingRanks();

  /**
   * A row for each timer, sum, counter, metadata value and column.
   *
   * @param explained the name of the first row, which the causes are of
   */
  record SeriesList(
      RanksTopic by,
      @Nullable String metric,
      List<Integer> missingRanks,
      String explained,
      List<CorrelationRow> causes,
      List<SeriesRow> rows)
      implements RanksAnswer, Listing<SeriesRow> {}

  /** A row for each rank, or each thread. The spread is always that of the ranks. */
  record RankList(
      RanksTopic by,
      String timer,
      @Nullable String metric,
      String unit,
      @Nullable Place place,
      List<Integer> missingRanks,
      @Nullable SeriesRow spread,
      List<RankRow> rows)
      implements RanksAnswer, Listing<RankRow> {}

  record CorrelationList(
      RanksTopic by,
      String timer,
      @Nullable String metric,
      List<Integer> missingRanks,
      List<CorrelationRow> rows)
      implements RanksAnswer, Listing<CorrelationRow> {}

  /**
   * Calls and costs are a timer's alone.
   *
   * @param value the exclusive cost, or the inclusive if that was asked for, or what else it is
   * @param outlier whether the rank is one
   */
  record RankRow(
      int rank,
      @Nullable String thread,
      @Nullable String host,
      @Nullable Long calls,
      @Nullable Double inclusive,
      @Nullable Double exclusive,
      double value,
      boolean outlier) {}
}
