package dev.optweave.query.ranks;

import dev.optweave.core.TimeWindow;
import dev.optweave.profile.ranks.Series;
import dev.optweave.profile.ranks.Spread;
import dev.optweave.profile.ranks.Timer;
import dev.optweave.query.Query;
import dev.optweave.query.lanes.CodeLink;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Place;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One series, rank by rank.
 *
 * @param series its key; with null or an unknown one, the first is given
 */
public record RankValuesQuery(
    @Nullable String subject, @Nullable TimeWindow window, @Nullable String series)
    implements Query<RankValuesQuery.RankValuesAnswer> {
  /**
   * A missing rank's value is null.
   *
   * @param outliers their ranks, the farthest first
   */
  public record RankValuesAnswer(
      String key,
      String label,
      String unit,
      List<@Nullable Double> values,
      @Nullable Spread spread,
      List<Integer> outliers,
      @Nullable CodeLink link) {}

  @Override
  public RankValuesAnswer answer(Workspace workspace) {
    Ranks ranks = Ranks.inAllLanes(workspace, subject, window);
    Series found = ranks.series(series);
    double[] values = found.values();
    Spread spread = Spread.of(values);
    Timer timer =
        ranks.all.timers().stream()
            .filter(it -> it.kind() == found.kind() && it.name().equals(found.name()))
            .findFirst()
            .orElse(null);
    return new RankValuesAnswer(
        found.key(),
        found.label(),
        found.unit(),
        Arrays.stream(values)
            .<@Nullable Double>mapToObj(it -> Double.isNaN(it) ? null : it)
            .toList(),
        spread,
        spread == null ? List.of() : spread.outliers(values),
        timer != null && timer.place() instanceof Timer.Place place
            ? link(workspace, ranks.subject.modules(), place)
            : null);
  }

  /** TAU gives a bare name, or a path on another machine, so the longest common end decides. */
  private static CodeLink link(Workspace workspace, List<ModuleEntry> modules, Timer.Place named) {
    Place place = new Place(named.file(), named.line());
    if (named.module() != null) {
      return new CodeLink(place, named.module(), Foci.line(place));
    }
    CodeLink best = new CodeLink(place, null, null);
    int most = 0;
    for (ModuleEntry entry : modules) {
      CodeModule module = workspace.explore(entry.id());
      for (int file : module.fileIndex().files()) {
        String name = module.sources().name(file);
        int common = commonSteps(name, named.file());
        if (common > most) {
          most = common;
          best = new CodeLink(place, module.id(), Foci.line(new Place(name, named.line())));
        }
      }
    }
    return best;
  }

  private static int commonSteps(String path, String other) {
    List<String> steps = List.of(path.split("/", -1)).reversed();
    List<String> others = List.of(other.split("/", -1)).reversed();
    int common = 0;
    while (common < Math.min(steps.size(), others.size())
        && steps.get(common).equals(others.get(common))) {
      common++;
    }
    return common;
  }
}
