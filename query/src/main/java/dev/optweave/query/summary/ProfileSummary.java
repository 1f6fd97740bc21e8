package dev.optweave.query.summary;

import dev.optweave.core.Lane;
import dev.optweave.core.LoadedFile;
import dev.optweave.profile.Losses;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Recording;
import dev.optweave.query.hot.EventRow;
import dev.optweave.query.hot.Measure;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Image;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Binaries.Match;
import dev.optweave.weave.subject.Subject;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a profile holds.
 *
 * @param profiledSeconds from its start to its last sample; null if it has no times
 * @param events all, in the profile's order
 * @param unplacedSamples by event: those outside the kernel that lie in no known function
 * @param moduleCosts the costliest first
 * @param filesToFetch those with a cost that are not here, or are another build here
 */
public record ProfileSummary(
    Recording recording,
    int processes,
    int threads,
    @Nullable Double profiledSeconds,
    boolean hasCallers,
    List<EventRow> events,
    Losses lost,
    Map<String, Long> kernelSamples,
    Map<String, Long> unplacedSamples,
    List<ModuleCost> moduleCosts,
    List<LoadedFile> filesToFetch) {

  /**
   * The self cost of a loaded file, or of [kernel] or [unknown].
   *
   * @param path as it was recorded
   * @param foundAt the file that is used for it
   * @param selfPercent of the event that stands for time
   */
  public record ModuleCost(
      String module,
      @Nullable String path,
      @Nullable String buildId,
      Match match,
      @Nullable String foundAt,
      double selfPercent,
      Map<String, Long> samples,
      Map<String, Long> weights) {}

  static ProfileSummary of(Subject subject) {
    Measure measure = Measure.of(subject, List.of(), Scope.whole(subject.id()));
    Costs costs = measure.costs();
    Profile profile = costs.profile();
    List<Image> images =
        costs.images().keySet().stream()
            .sorted(Comparator.comparing(image -> of(costs, image), measure.bySelf()))
            .toList();
    return new ProfileSummary(
        profile.recording(),
        (int) profile.lanes().stream().map(ProfileSummary::process).distinct().count(),
        (int) profile.lanes().stream().map(it -> it.host() + " " + it.key()).distinct().count(),
        profile.hasTimes() ? profile.durationNanos() / 1e9 : null,
        costs.hasCallers(),
        IntStream.range(0, costs.events().size()).mapToObj(it -> EventRow.of(costs, it)).toList(),
        profile.losses(),
        measure.byEvent(costs.kernel()::selfSamples),
        measure.byEvent(costs.unplaced()::selfSamples),
        images.stream().map(image -> row(measure, image)).toList(),
        images.stream()
            .filter(it -> it.match() == Match.MISSING || it.match() == Match.DIFFERENT)
            .map(it -> Objects.requireNonNull(it.file()))
            .toList());
  }

  private static String process(Lane lane) {
    return lane.host() + " " + lane.processKey();
  }

  private static Cost of(Costs costs, Image image) {
    return costs.images().getOrDefault(image, costs.zero());
  }

  private static ModuleCost row(Measure measure, Image image) {
    Cost cost = of(measure.costs(), image);
    LoadedFile file = image.file();
    return new ModuleCost(
        image.name(),
        file == null ? null : file.path(),
        file == null ? null : file.buildId(),
        image.match(),
        image.entry() == null ? null : Objects.toString(image.entry().path(), null),
        measure.selfPercent(cost),
        measure.byEvent(cost::selfSamples),
        measure.byEvent(cost::self));
  }
}
