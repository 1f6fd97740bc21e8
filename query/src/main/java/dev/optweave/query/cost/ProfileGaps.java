package dev.optweave.query.cost;

import dev.optweave.core.LoadedFile;
import dev.optweave.profile.Event;
import dev.optweave.profile.Losses;
import dev.optweave.query.summary.Gap;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Image;
import dev.optweave.weave.subject.Binaries.Match;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What a profile lacks, the gravest first. */
final class ProfileGaps {
  private static final int NAMED_FILES = 6;
  private static final int FEW_SAMPLES = 100;
  private static final double WORTH_TELLING = 0.01;

  private final Costs costs;
  private final int event;
  private final long samples;
  private final List<Gap> gaps = new ArrayList<>();

  private ProfileGaps(Costs costs, int event) {
    this.costs = costs;
    this.event = event;
    samples = IntStream.range(0, costs.events().size()).mapToLong(costs.whole()::selfSamples).sum();
  }

  static List<Gap> of(Costs costs, int event) {
    ProfileGaps found = new ProfileGaps(costs, event);
    found.addFiles();
    found.addLosses();
    found.addUnrecorded();
    return found.gaps;
  }

  private void addFiles() {
    List<Image> missing =
        costs.images().keySet().stream()
            .filter(it -> it.match() == Match.MISSING || it.match() == Match.DIFFERENT)
            .sorted(Comparator.comparingDouble(it -> -share(it)))
            .toList();
    if (!missing.isEmpty()) {
      gaps.add(
          new Gap(
              "%s not here, with %s of the cost."
                  .formatted(
                      missing.size() == 1 ? "1 binary is" : missing.size() + " binaries are",
                      percent(missing.stream().mapToDouble(this::share).sum())),
              "Fetch, and name with --binary:\n"
                  + missing.stream()
                      .limit(NAMED_FILES)
                      .map(ProfileGaps::wanted)
                      .collect(Collectors.joining("\n"))
                  + (missing.size() > NAMED_FILES ? "\nand the others that summary lists" : "")));
    }
    if (share(Image.UNKNOWN) >= WORTH_TELLING) {
      gaps.add(
          new Gap(
              percent(share(Image.UNKNOWN))
                  + " of the cost lies in no file that the profile names.",
              "The code was generated at run time, or the record of its mapping was lost."));
    }
  }

  private void addLosses() {
    Losses lost = costs.profile().losses();
    long missed = Math.max(lost.overflowed(), lost.dropped());
    if (missed > 0) {
      gaps.add(
          new Gap(
              "%,d samples were lost, beside the %,d that were kept.".formatted(missed, samples),
              "Record at a lower frequency, or with a larger buffer."));
    }
    if (lost.throttles() > 0) {
      gaps.add(
          new Gap(
              "The kernel paused the sampling %,d times.".formatted(lost.throttles()),
              "Record at a lower frequency."));
    }
    if ((double) lost.cutStacks() > WORTH_TELLING * (double) samples) {
      gaps.add(
          new Gap(
              "%,d of %,d call stacks end early, so their outer callers' totals are too low."
                  .formatted(lost.cutStacks(), samples),
              "Supply the missing binaries, or copy more of the stack: --call-graph dwarf,65528."));
    }
  }

  private void addUnrecorded() {
    long counted = costs.whole().selfSamples(event);
    Event shown = costs.events().get(event);
    if (counted < FEW_SAMPLES && shown.basis() != Event.Basis.SIMULATED) {
      gaps.add(
          new Gap(
              "%s has only %d samples, so its shares are rough.".formatted(shown.name(), counted),
              "Record a longer run, or at a higher frequency."));
    }
    if (costs.events().stream().allMatch(it -> it.unit() == Event.Unit.NANOSECONDS)) {
      gaps.add(
          new Gap(
              "No hardware counters were read: the profile has only time.",
              "optweave record --simulate gets cache and branch misses on any machine."));
    }
    if (!costs.hasCallers() && counted > 0) {
      gaps.add(
          new Gap(
              "There are no call stacks, so totals leave out what was called.",
              "Record with optweave record, or with perf record --call-graph dwarf."));
    }
  }

  private double share(Image image) {
    return costs.share(costs.images().getOrDefault(image, costs.zero()).self(event), event);
  }

  private static String percent(double share) {
    return "%.1f%%".formatted(100 * share);
  }

  private static String wanted(Image image) {
    LoadedFile file = image.file();
    return (file == null ? image.name() : file.path())
        + (file == null || file.buildId() == null ? "" : ", build id " + file.buildId())
        + (image.match() == Match.DIFFERENT ? " (the file here is another build)" : "");
  }
}
