package dev.optweave.query.ranks;

import dev.optweave.core.InputException;
import dev.optweave.profile.ranks.Correlations.CausalRole;
import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.RankValues.RankThread;
import dev.optweave.profile.ranks.Series;
import dev.optweave.profile.ranks.Series.Part;
import dev.optweave.profile.ranks.Spread;
import dev.optweave.profile.ranks.Timer;
import dev.optweave.query.Query;
import dev.optweave.query.ranks.RanksAnswer.CorrelationList;
import dev.optweave.query.ranks.RanksAnswer.RankList;
import dev.optweave.query.ranks.RanksAnswer.RankRow;
import dev.optweave.query.ranks.RanksAnswer.SeriesList;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Values per rank, their spread and their correlations.
 *
 * @param subject null for the first that has ranks
 * @param by null for rank if a timer is named, and else for timer
 * @param timer also a sum, counter, metadata value or column; null for computation
 * @param metric null for time
 * @param inclusive whether spreads and correlations count a timer's callees
 * @param threads whether each thread has a row of its own
 */
public record RanksQuery(
    @Nullable String subject,
    @Nullable RanksTopic by,
    @Nullable String timer,
    @Nullable String metric,
    boolean inclusive,
    boolean threads,
    @Nullable String lanes,
    @Nullable String window)
    implements Query<RanksAnswer> {
  public enum RanksTopic {
    TIMER,
    RANK,
    CORRELATION
  }

  /** The timer and metric are null for what is no timer. */
  private record Chosen(Series series, @Nullable Timer timer, @Nullable Metric metric) {
    @Nullable String metricName() {
      return metric == null ? null : metric.name();
    }
  }

  @Override
  public RanksAnswer answer(Workspace workspace) {
    String ranked =
        workspace.subjects().stream()
            .filter(it -> it.rankCount() > 0)
            .map(Subject::id)
            .findFirst()
            .orElse(null);
    Ranks ranks =
        new Ranks(workspace, Scope.parse(subject == null ? ranked : subject, lanes, window));
    if (window != null && !ranks.hasTimes()) {
      throw new InputException(ranks.subject.path() + ": has only totals, so no window applies");
    } else if (ranks.isEmpty()) {
      throw new InputException(
          "%s: '%s' names none of its %d ranks"
              .formatted(ranks.subject.path(), lanes, ranks.all.size()));
    }
    Chosen chosen = choose(ranks);
    double[] values = ranks.values(chosen.series);
    List<Integer> missing =
        IntStream.range(0, values.length)
            .filter(rank -> ranks.isPicked(rank) && Double.isNaN(values[rank]))
            .boxed()
            .toList();
    return switch (by != null
        ? by
        : timer == null && !threads ? RanksTopic.TIMER : RanksTopic.RANK) {
      case TIMER -> byTimer(ranks, chosen, missing);
      case RANK -> byRank(ranks, chosen, values, missing);
      case CORRELATION ->
          new CorrelationList(
              RanksTopic.CORRELATION,
              chosen.series.name(),
              chosen.metricName(),
              missing,
              ranks.correlations(chosen.series));
    };
  }

  private Part part() {
    return inclusive ? Part.INCLUSIVE : Part.EXCLUSIVE;
  }

  private Chosen choose(Ranks ranks) {
    Metric named = ranks.metric(metric);
    String name = timer == null ? ranks.series(null).name() : timer.strip();
    if (named == null || !(ranks.timer(name) instanceof Timer found)) {
      return new Chosen(ranks.otherSeries(name), null, null);
    }
    // In a run, a function may have been sampled and not traced.
    Metric its =
        ranks.all.metrics().stream()
            .filter(it -> (metric == null || it.equals(named)) && ranks.all.measures(found, it))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "%s: '%s' has no values of %s"
                            .formatted(ranks.subject.path(), name, named.name())));
    return new Chosen(ranks.all.series(found, its, part()), found, its);
  }

  private SeriesList byTimer(Ranks ranks, Chosen chosen, List<Integer> missing) {
    List<SeriesRow> rows =
        timer == null
            ? ranks.rows(chosen.metric, part())
            : SeriesRow.of(chosen.series, ranks.values(chosen.series)).stream().toList();
    List<CorrelationRow> causes =
        ranks.correlations(chosen.series).stream()
            .filter(row -> row.role() != null && row.role() != CausalRole.FOLLOWER)
            .toList();
    return new SeriesList(
        RanksTopic.TIMER, chosen.metricName(), missing, chosen.series.name(), causes, rows);
  }

  private RankList byRank(Ranks ranks, Chosen chosen, double[] values, List<Integer> missing) {
    double[] shown = values;
    double[][] parts = {};
    if (chosen.timer instanceof Timer of && chosen.metric instanceof Metric in) {
      Function<Part, double[]> column =
          part ->
              threads ? ranks.all.byThread(of, in, part) : ranks.all.series(of, in, part).values();
      parts =
          new double[][] {
            column.apply(Part.CALLS), column.apply(Part.INCLUSIVE), column.apply(Part.EXCLUSIVE)
          };
      shown = parts[inclusive ? 1 : 2];
    } else if (threads) {
      throw new InputException(
          "'" + chosen.series.name() + "' is no timer, so it has no values by thread");
    }
    Spread spread = Spread.of(values);
    List<RankRow> rows = new ArrayList<>();
    for (int i = 0; i < shown.length; i++) {
      RankThread thread = threads ? ranks.all.threads().get(i) : null;
      int rank = thread == null ? i : thread.rank();
      if (ranks.isPicked(rank) && !Double.isNaN(shown[i])) {
        boolean isTimer = parts.length > 0;
        rows.add(
            new RankRow(
                rank,
                thread == null ? null : thread.name(),
                ranks.all.host(rank),
                isTimer && !Double.isNaN(parts[0][i]) ? Math.round(parts[0][i]) : null,
                isTimer ? parts[1][i] : null,
                isTimer ? parts[2][i] : null,
                shown[i],
                spread != null && spread.isOutlier(values[rank])));
      }
    }
    rows.sort(Comparator.comparingInt(RankRow::rank));
    return new RankList(
        RanksTopic.RANK,
        chosen.timer == null ? chosen.series.name() : chosen.timer.name(),
        chosen.metricName(),
        chosen.series.unit(),
        chosen.timer instanceof Timer of && of.place() instanceof Timer.Place place
            ? new Place(place.file(), place.line())
            : null,
        missing,
        SeriesRow.of(chosen.series, values).orElse(null),
        rows);
  }
}
