package dev.optweave.query.share;

import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.Series;
import dev.optweave.profile.ranks.Spread;
import dev.optweave.query.share.SharedReport.Item;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Seconds;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;

/** The overview's sections on how evenly the ranks share the work. */
final class RankLists {
  private RankLists() {}

  static void addTo(Overview overview, RankValues ranks) {
    String note = "with how far the most is above the mean";
    overview.addList(
        "Balance of the ranks",
        note,
        series(ranks, Series.Kind.SUM).limit(Highlights.ROWS).flatMap(RankLists::balance));
    overview.addList(
        "Values per rank",
        note,
        series(ranks, Series.Kind.COLUMN).limit(Highlights.ROWS).flatMap(RankLists::balance));
    overview.addList(
        "Costliest timers",
        note,
        series(ranks, Series.Kind.TIMER)
            .map(it -> Map.entry(it, -Arrays.stream(it.values()).filter(value -> value > 0).sum()))
            .sorted(Map.Entry.comparingByValue())
            .limit(Highlights.ROWS)
            .flatMap(it -> balance(it.getKey())));
  }

  /** Of timers, the exclusive costs in the first metric. */
  private static Stream<Series> series(RankValues ranks, Series.Kind kind) {
    return ranks.series().stream()
        .filter(it -> it.kind() == kind)
        .filter(
            it ->
                it.part() == Series.Part.VALUE
                    || (it.part() == Series.Part.EXCLUSIVE
                        && ranks.metrics().getFirst().equals(it.metric())));
  }

  private static Stream<Item> balance(Series series) {
    if (!(Spread.of(series.values()) instanceof Spread it)) {
      return Stream.of();
    }
    String over = it.imbalance() instanceof Double part ? " +%.0f%%".formatted(100 * part) : "";
    String detail =
        "from %s on rank %d to %s on rank %d, with a mean of %s"
            .formatted(
                amount(series, it.least()),
                it.leastRank(),
                amount(series, it.most()),
                it.mostRank(),
                amount(series, it.mean()));
    return Stream.of(
        Overview.item(null, Name.of(series.label()).text() + over, detail, null, null));
  }

  private static String amount(Series series, double value) {
    return series.unit().equals(Metric.MICROSECONDS)
        ? Seconds.text(value / 1e6)
        : "%,.6g %s".formatted(value, series.unit()).strip();
  }
}
