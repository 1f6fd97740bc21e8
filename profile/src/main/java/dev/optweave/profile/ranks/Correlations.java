package dev.optweave.profile.ranks;

import dev.optweave.core.Parallel;
import dev.optweave.profile.ranks.Series.Kind;
import dev.optweave.profile.ranks.Series.Part;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Ranks what goes along with one series, and tells a cause from its followers. Only a property of a
 * rank's work can be a cause, not a timer. The strongest property is the cause if its correlation
 * survives whichever other property is held fixed; a follower's vanishes with the cause held fixed.
 */
public final class Correlations {
  public enum CausalRole {
    CAUSE,
    /** The strongest property, but another goes with it too closely to tell the two apart. */
    POSSIBLE_CAUSE,
    /** A property that explains some of what the cause leaves. */
    CONTRIBUTOR,
    FOLLOWER
  }

  /**
   * One series against the chosen one.
   *
   * @param partial with {@code given} held fixed: the cause, or for the cause its closest rival
   */
  public record Correlation(
      Series series,
      double r,
      @Nullable Double partial,
      @Nullable Series given,
      @Nullable CausalRole role) {}

  private record Found(Series series, Pearson plain) {}

  private static final double CHANCE = 0.05;

  /** With many ranks all is significant, so a correlation must also be this strong to count. */
  private static final double WEAKEST = 0.3;

  private static final Pattern IDENTIFIER =
      Pattern.compile("(?i)[pt]id|.*timestamp|(mpi )?(comm world )?rank");
  private static final Pattern TIME_COLUMN =
      Pattern.compile(
          "(?i).*(time|wait|seconds|elapsed|comput|mpi).*|.*[_ (\\[](s|sec|ms|us|µs|ns)[)\\]]?");

  private final double[] target;
  private final List<Found> found;
  private final List<Found> properties;

  private Correlations(List<Series> others, double[] target) {
    this.target = target;
    found =
        Parallel.map(
                others.size(),
                i -> new Found(others.get(i), Pearson.of(others.get(i).values(), target)))
            .stream()
            .filter(it -> !Double.isNaN(it.plain.r()))
            .sorted(Comparator.comparingDouble(it -> -it.plain.strength()))
            .toList();
    properties = found.stream().filter(it -> isProperty(it.series)).toList();
  }

  /**
   * The strongest come first, but properties that are not weak go before all else.
   *
   * @param target the values of the chosen series, with NaN for the ranks to leave out
   */
  public static List<Correlation> of(RankValues values, Series chosen, double[] target) {
    List<Series> others = values.series().stream().filter(it -> isComparable(it, chosen)).toList();
    return new Correlations(others, target)
        .judge().stream()
            .sorted(Comparator.comparing(it -> !isProperty(it.series) || Math.abs(it.r) < WEAKEST))
            .toList();
  }

  /** Whether it describes a rank's work, and is no measure of the time that this took. */
  public static boolean isProperty(Series series) {
    return series.kind() == Kind.METADATA
        || (series.kind() == Kind.COLUMN && !TIME_COLUMN.matcher(series.name()).matches());
  }

  private List<Correlation> judge() {
    Found leader = properties.stream().filter(it -> counts(it.plain)).findFirst().orElse(null);
    if (leader == null) {
      return found.stream()
          .map(it -> new Correlation(it.series, it.plain.r(), null, null, null))
          .toList();
    }
    double[] held = leader.series.values();
    return Parallel.map(
        found.size(),
        i -> found.get(i).equals(leader) ? lead(leader, held) : follow(found.get(i), leader, held));
  }

  private Correlation lead(Found leader, double[] values) {
    Pearson weakest = null;
    Series rival = null;
    for (Found other : properties) {
      if (!other.equals(leader)) {
        Pearson partial = Pearson.partial(values, target, other.series.values());
        if (partial.strength() < (weakest == null ? 2 : weakest.strength())) {
          weakest = partial;
          rival = other.series;
        }
      }
    }
    boolean survives = weakest == null || weakest.chance() < CHANCE;
    return new Correlation(
        leader.series,
        leader.plain.r(),
        weakest == null ? null : weakest.r(),
        rival,
        survives ? CausalRole.CAUSE : CausalRole.POSSIBLE_CAUSE);
  }

  private Correlation follow(Found other, Found leader, double[] held) {
    Pearson partial = Pearson.partial(other.series.values(), target, held);
    if (Double.isNaN(partial.r())) {
      return new Correlation(other.series, other.plain.r(), null, null, null);
    }
    CausalRole role = null;
    if (isProperty(other.series) && counts(partial)) {
      role = CausalRole.CONTRIBUTOR;
    } else if (isProperty(other.series) && counts(other.plain)) {
      role = CausalRole.FOLLOWER;
    }
    return new Correlation(other.series, other.plain.r(), partial.r(), leader.series, role);
  }

  /** The more properties are tried, the likelier one fits by chance (Bonferroni). */
  private boolean counts(Pearson correlation) {
    return correlation.strength() >= WEAKEST && correlation.chance() * properties.size() < CHANCE;
  }

  /**
   * The chosen timer in its other metrics, the other timers in its own, and all that is no timer.
   */
  private static boolean isComparable(Series other, Series chosen) {
    if (other.kind() == chosen.kind() && other.name().equals(chosen.name())) {
      return !Objects.equals(other.metric(), chosen.metric()) && other.part() != Part.INCLUSIVE;
    }
    return switch (other.kind()) {
      case SUM, TIMER ->
          other.metric() instanceof Metric metric
              && other.part() != Part.INCLUSIVE
              && (chosen.metric() == null
                  ? metric.unit().equals(Metric.MICROSECONDS)
                  : metric.equals(chosen.metric()));
      case CALL_PATH, SAMPLE -> false;
      case COUNTER -> other.part() == Part.TOTAL && !other.name().contains(" : ");
      case METADATA, COLUMN -> !IDENTIFIER.matcher(other.name()).matches();
    };
  }
}
