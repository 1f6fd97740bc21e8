package dev.optweave.query.ranks;

import dev.optweave.core.InputException;
import dev.optweave.core.Lane;
import dev.optweave.core.Parallel;
import dev.optweave.core.Spelling;
import dev.optweave.core.TimeWindow;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Profile;
import dev.optweave.profile.ranks.Correlations;
import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.Series;
import dev.optweave.profile.ranks.Series.Kind;
import dev.optweave.profile.ranks.Series.Part;
import dev.optweave.profile.ranks.Timer;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.ranks.MeasuredRanks;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The values of a subject's ranks in some lanes and time. */
final class Ranks {
  private record Windowed(String subject, TimeWindow window) {}

  final Subject subject;
  final RankValues all;
  private final BitSet picked = new BitSet();

  Ranks(Workspace workspace, Scope scope) {
    subject = workspace.subject(scope.subject());
    RankValues whole = subject.requireRanks();
    all =
        scope.window() instanceof TimeWindow window && hasTimes()
            ? workspace
                .recent()
                .get(
                    new Windowed(subject.id(), window),
                    RankValues.class,
                    () -> MeasuredRanks.of(subject, window, new Warnings()))
            : whole;
    Predicate<Lane> filter = scope.laneFilter();
    for (int rank = 0; rank < all.size(); rank++) {
      picked.set(
          rank, filter.test(new Lane(Objects.toString(all.host(rank), ""), rank, -1, -1, "")));
    }
  }

  /** For views, which mark the picked lanes among all the others. */
  static Ranks inAllLanes(
      Workspace workspace, @Nullable String subject, @Nullable TimeWindow window) {
    return new Ranks(workspace, new Scope(subject, List.of(), window));
  }

  boolean hasTimes() {
    return subject.trace() != null
        || (subject.profile() instanceof Profile profile && profile.hasTimes());
  }

  boolean isPicked(int rank) {
    return picked.get(rank);
  }

  boolean isEmpty() {
    return picked.isEmpty();
  }

  /** With NaN for the ranks that are not picked. */
  double[] values(Series series) {
    double[] values = series.values();
    Arrays.setAll(values, rank -> picked.get(rank) ? values[rank] : Double.NaN);
    return values;
  }

  /** That of the key, or else the first. */
  Series series(@Nullable String key) {
    return key != null && all.find(key) instanceof Series found ? found : all.series().getFirst();
  }

  /** The metric of that name in any case, or with none the first. Null if there are no timers. */
  @Nullable Metric metric(@Nullable String name) {
    Metric found =
        all.metrics().stream()
            .filter(metric -> name == null || metric.name().equalsIgnoreCase(name))
            .findFirst()
            .orElse(null);
    if (found == null && name != null) {
      String known = all.metrics().stream().map(Metric::name).collect(Collectors.joining(", "));
      throw new InputException(
          "%s: has no metric '%s'; it has %s"
              .formatted(subject.path(), name, known.isEmpty() ? "none" : known));
    }
    return found;
  }

  /**
   * By its name; by that without its source place or arguments; or as a sum, if the name has a *.
   */
  @Nullable Timer timer(String name) {
    List<Timer> exact = all.timers().stream().filter(it -> it.name().equals(name)).toList();
    if (!exact.isEmpty()) {
      return exact.getLast(); // A program's own timer goes before a sum of the same name.
    } else if (all.series().stream().anyMatch(it -> it.name().equals(name))) {
      return null;
    }
    List<Timer> near =
        all.timers().stream()
            .filter(it -> it.kind() == Kind.TIMER)
            .filter(it -> it.name().startsWith(name + "(") || it.name().startsWith(name + " ["))
            .toList();
    if (near.size() > 1) {
      throw new InputException(
          "%s: '%s' starts the names of %d timers; give one whole, or '%s*' for their sum"
              .formatted(subject.path(), name, near.size(), name));
    }
    return near.isEmpty() ? all.sumOf(name) : near.getFirst();
  }

  /** A counter's total, a metadata value or a column. */
  Series otherSeries(String name) {
    List<String> names = all.series().stream().map(Series::name).distinct().toList();
    return all.series().stream()
        .filter(series -> series.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "%s: has no timer '%s'; %s"
                        .formatted(
                            subject.path(),
                            name,
                            Spelling.nearest(name, names)
                                .map(near -> "did you mean '" + near + "'?")
                                .orElse("ranks without --timer lists them"))));
  }

  /** The sums; the timers, those whose slowest rank is farthest above the mean first; the rest. */
  List<SeriesRow> rows(@Nullable Metric metric, Part part) {
    List<Series> wanted =
        all.series().stream()
            .filter(it -> it.metric() == null || it.metric().equals(metric))
            .filter(it -> List.of(part, Part.VALUE, Part.TOTAL).contains(it.part()))
            .toList();
    return Parallel.map(wanted.size(), i -> SeriesRow.of(wanted.get(i), values(wanted.get(i))))
        .stream()
        .flatMap(Optional::stream)
        .sorted(Comparator.comparing(SeriesRow::kind).thenComparingDouble(Ranks::order))
        .toList();
  }

  List<CorrelationRow> correlations(Series series) {
    return Correlations.of(all, series, values(series)).stream().map(CorrelationRow::of).toList();
  }

  private static double order(SeriesRow row) {
    return switch (row.kind()) {
      case TIMER, CALL_PATH, SAMPLE -> row.mean() - row.most();
      case COUNTER, METADATA -> -Objects.requireNonNullElse(row.imbalance(), 0.0);
      case SUM, COLUMN -> 0;
    };
  }
}
