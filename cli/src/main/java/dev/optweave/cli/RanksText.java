package dev.optweave.cli;

import dev.optweave.cli.SummaryCommand.Fact;
import dev.optweave.cli.text.Amounts;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.profile.ranks.Correlations.CausalRole;
import dev.optweave.profile.ranks.Metric;
import dev.optweave.query.ranks.CorrelationRow;
import dev.optweave.query.ranks.RanksAnswer;
import dev.optweave.query.ranks.RanksAnswer.CorrelationList;
import dev.optweave.query.ranks.RanksAnswer.RankList;
import dev.optweave.query.ranks.RanksAnswer.RankRow;
import dev.optweave.query.ranks.RanksAnswer.SeriesList;
import dev.optweave.query.ranks.SeriesRow;
import dev.optweave.query.summary.RanksSummary;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Seconds;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values per rank, for people to read. */
final class RanksText {
  private static final int LISTED_RANKS = 20;

  private RanksText() {}

  static Table<SeriesRow> series() {
    return new Table<SeriesRow>()
        .amount("LEAST", row -> amount(row.least(), row.unit()))
        .amount("MEAN", row -> amount(row.mean(), row.unit()))
        .amount("MOST", row -> amount(row.most(), row.unit()))
        .number("ON RANK", SeriesRow::mostRank)
        .amount(
            "IMBALANCE",
            row -> row.imbalance() instanceof Double it ? Amounts.percent(100 * it) : "")
        .amount("OUTLIERS", row -> row.outliers() == 0 ? "" : Table.grouped(row.outliers()))
        .fixed("KIND", row -> Arguments.word(row.kind()))
        .elastic("NAME", SeriesRow::name);
  }

  static Table<RankRow> ranks(String unit) {
    return new Table<RankRow>()
        .amount("RANK", row -> Integer.toString(row.rank()))
        .amount("THREAD", RankRow::thread)
        .amount("CALLS", row -> row.calls() instanceof Long calls ? Table.grouped(calls) : "")
        .amount("INCLUSIVE", row -> amount(row.inclusive(), unit))
        .amount("EXCLUSIVE", row -> amount(row.exclusive(), unit))
        .amount("VALUE", row -> row.exclusive() == null ? amount(row.value(), unit) : "")
        .fixed("NOTE", row -> row.outlier() ? "outlier" : "")
        .elastic("HOST", RankRow::host);
  }

  static Table<CorrelationRow> correlations() {
    return new Table<CorrelationRow>()
        .amount("R", row -> signed(row.correlation()))
        .amount("PARTIAL", row -> signed(row.partial()))
        .elastic("GIVEN", CorrelationRow::given)
        .fixed("ROLE", row -> row.role() instanceof CausalRole role ? Arguments.word(role) : "")
        .fixed("KIND", row -> Arguments.word(row.kind()))
        .elastic("NAME", CorrelationRow::name);
  }

  static List<String> notes(RanksAnswer answer) {
    List<String> notes = new ArrayList<>();
    switch (answer) {
      case SeriesList it -> addCause(it.explained(), it.causes(), notes);
      case CorrelationList it -> addCause(it.timer(), it.rows(), notes);
      case RankList it -> addSpread(it, notes);
    }
    if (!answer.missingRanks().isEmpty()) {
      notes.add("Missing ranks, which are not counted: " + list(answer.missingRanks()));
    }
    if (!notes.isEmpty()) {
      notes.addFirst("");
    }
    return notes;
  }

  static List<Fact> facts(RanksSummary summary) {
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("ranks", Table.grouped(summary.ranks())));
    facts.add(new Fact("  missing", list(summary.missingRanks())));
    if (!summary.metrics().isEmpty()) {
      facts.add(new Fact("threads", Table.grouped(summary.threads())));
      facts.add(new Fact("metrics", String.join(", ", summary.metrics())));
      facts.add(new Fact("timers", Table.grouped(summary.timers())));
      facts.add(new Fact("call paths", Table.grouped(summary.callPaths())));
      facts.add(new Fact("user events", Table.grouped(summary.userEvents())));
    }
    facts.add(new Fact("per rank", String.join(", ", summary.rankProperties())));
    facts.add(new Fact("program", summary.metadata().getOrDefault("Executable", "")));
    facts.add(new Fact("processor", summary.metadata().getOrDefault("CPU Type", "")));
    return facts.stream().filter(fact -> !fact.value().isEmpty()).toList();
  }

  private static void addSpread(RankList list, List<String> notes) {
    if (list.spread() instanceof SeriesRow it) {
      notes.add(
          "%s: from %s on rank %d to %s on rank %d; the mean is %s."
              .formatted(
                  list.timer(),
                  amount(it.least(), it.unit()),
                  it.leastRank(),
                  amount(it.most(), it.unit()),
                  it.mostRank(),
                  amount(it.mean(), it.unit())));
    }
    if (list.place() instanceof Place place) {
      notes.add("Defined at " + place.file() + ":" + place.line());
    }
  }

  private static void addCause(String timer, List<CorrelationRow> rows, List<String> notes) {
    for (CorrelationRow row : rows) {
      if (row.role() == CausalRole.CAUSE || row.role() == CausalRole.POSSIBLE_CAUSE) {
        String held =
            row.given() == null
                ? ""
                : ", and %s with %s held fixed".formatted(signed(row.partial()), row.given());
        notes.add(
            "%s goes with %s: r = %s%s."
                .formatted(timer, row.name(), signed(row.correlation()), held));
        notes.add(
            row.role() == CausalRole.CAUSE
                ? "So %s is the likely cause of its spread (inferred).".formatted(row.name())
                : "These ranks can't tell which of the two is the cause.");
      }
    }
  }

  private static String list(List<Integer> ranks) {
    return ranks.stream().limit(LISTED_RANKS).map(String::valueOf).collect(Collectors.joining(", "))
        + (ranks.size() > LISTED_RANKS
            ? " and " + Table.grouped(ranks.size() - LISTED_RANKS) + " more"
            : "");
  }

  private static String signed(@Nullable Double r) {
    return r == null ? "" : String.format(Locale.ROOT, "%+.2f", r);
  }

  private static String amount(@Nullable Double value, String unit) {
    if (value == null) {
      return "";
    } else if (unit.equals(Metric.MICROSECONDS)) {
      return Seconds.text(value / 1e6);
    }
    String number =
        Math.abs(value) >= 1000
            ? String.format(Locale.ROOT, "%,.0f", value)
            : BigDecimal.valueOf(value)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    return unit.isEmpty() ? number : number + " " + unit;
  }
}
