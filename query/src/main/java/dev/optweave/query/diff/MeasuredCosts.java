package dev.optweave.query.diff;

import dev.optweave.capture.run.Run;
import dev.optweave.profile.Event;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The costs of two profiles, row by row and in all, with what is known of their noise. */
final class MeasuredCosts {
  /** A row with less than this share of both profiles is not tested, and never raises an alarm. */
  static final double LEAST_SHARE = 0.01;

  private static final int LEAST_SAMPLES = 20;

  private final Thresholds thresholds;
  private final ProfiledRuns old;
  private final ProfiledRuns now;
  private final CostOwners owners;
  private final RunTimes times;
  private Noise noise;
  private double drift = 1;

  MeasuredCosts(Builds builds, List<Entry> entries, @Nullable String event, Thresholds thresholds) {

    this.thresholds = thresholds;
    String name = event != null ? event : commonEvent(builds);
    old = new ProfiledRuns(builds.old, name);
    now = new ProfiledRuns(builds.now, name);
    owners =
        new CostOwners(
            builds,
            entries,
            old.repeats.getFirst().hasCallers() && now.repeats.getFirst().hasCallers());
    times = new RunTimes(builds, thresholds);
    noise = times.noise(0, drift);
  }

  /** Gives rows their costs. Returns more rows, for code that only the profiles name. */
  Collection<Entry> addToRows() {
    old.tally(owners, true);
    now.tally(owners, false);
    Set<Entry> costly = new HashSet<>(old.values.keySet());
    costly.addAll(now.values.keySet());
    double oldWhole = Math.max(Double.MIN_NORMAL, old.whole().mean());
    double newWhole = Math.max(Double.MIN_NORMAL, now.whole().mean());
    costly.forEach(
        it -> it.share = Math.max(old.of(it).mean() / oldWhole, now.of(it).mean() / newWhole));
    List<Entry> tested = costly.stream().filter(it -> it.share >= LEAST_SHARE).toList();
    drift = drift(tested);
    noise = times.noise(tested.size(), drift);
    for (Entry entry : costly) {
      Measure cost = judge(old.of(entry), now.of(entry));
      entry.cost =
          entry.share >= LEAST_SHARE
              ? cost
              : cost.as(isExact() ? Measure.Verdict.UNCHANGED : Measure.Verdict.WITHIN_NOISE);
      entry.cost.details(Change.SLOWER, Change.FASTER).forEach(entry::add);
    }
    return owners.outside().stream().filter(costly::contains).toList();
  }

  /** After the rows, which tell how many amounts are tested. */
  List<Diff.Total> totals() {
    List<Diff.Total> totals = new ArrayList<>(isExact() ? List.of() : times.totals(noise));
    if (totals.isEmpty() || unit() != Amounts.Unit.SECONDS) {
      totals.add(Diff.Total.ofTime(event(), judge(old.whole(), now.whole())));
    }
    return totals;
  }

  String event() {
    return now.event;
  }

  int repeats(boolean isOld) {
    return runs(isOld).repeats.size();
  }

  ProfiledRuns runs(boolean isOld) {
    return isOld ? old : now;
  }

  CostOwners owners() {
    return owners;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (times.areAlike() && !isExact()) {
      notes.add(
          "Both runs are of the same build and command line, so all differences count as noise.");
    } else if (!isRepeated()) {
      notes.add(
          "A single run doesn't show how much runs differ by chance: record with --repeat 5.");
    }
    if (Math.abs(drift - 1) * 100 > thresholds.time() && !times.areAlike()) {
      notes.add(
          "Unchanged functions took %s, which is put down to the machine."
              .formatted(Amounts.signed(100 * (drift - 1))));
    }
    return notes;
  }

  /** Why a gate on time can't judge. */
  List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    for (ProfiledRuns runs : List.of(old, now)) {
      if (!isExact() && runs.repeats.size() < 2) {
        doubts.add(
            runs.subject.path()
                + " is a single run, whose noise is unknown; record with --repeat 5");
      } else if (runs.whole().samples() < LEAST_SAMPLES) {
        doubts.add(runs.subject.path() + " has too few samples; record a longer run");
      } else if (runs.subject.run() instanceof Run run
          && run.repeats().stream().anyMatch(it -> !Objects.equals(it.status(), 0))) {
        doubts.add(runs.subject.path() + " is of a command that failed or did not end");
      }
    }
    return doubts;
  }

  Measure judge(Noise.Series before, Noise.Series after) {
    return isExact()
        ? Measure.exact(unit(), before.mean(), after.mean(), thresholds.time())
        : noise.judge(unit(), before, after);
  }

  /** A busy machine slows all code, so the functions that didn't change show how busy it was. */
  private double drift(List<Entry> tested) {
    double[] ratios =
        tested.stream()
            .filter(
                it ->
                    Comparison.isUnchanged(it.families)
                        && Math.min(old.of(it).samples(), now.of(it).samples()) >= LEAST_SAMPLES)
            .mapToDouble(it -> now.of(it).mean() / old.of(it).mean())
            .sorted()
            .toArray();
    return ratios.length < 3 || isExact() || !times.haveSameArguments()
        ? 1
        : Math.clamp(ratios[ratios.length / 2], 1 / RunTimes.MOST_DRIFT, RunTimes.MOST_DRIFT);
  }

  private boolean isExact() {
    return now.counted().basis() == Event.Basis.SIMULATED;
  }

  private boolean isRepeated() {
    return isExact() || (old.repeats.size() > 1 && now.repeats.size() > 1);
  }

  private Amounts.Unit unit() {
    return now.counted().unit() == Event.Unit.NANOSECONDS
        ? Amounts.Unit.SECONDS
        : Amounts.Unit.COUNT;
  }

  /** The new profile's main event if the old one has it, else the old one's. */
  private static String commonEvent(Builds builds) {
    String wanted = mainEvent(builds.now);
    return builds.old.requireProfile().events().stream()
            .anyMatch(it -> it.name().split(":", 2)[0].equals(wanted))
        ? wanted
        : mainEvent(builds.old);
  }

  private static String mainEvent(Subject subject) {
    return subject
        .requireProfile()
        .events()
        .get(ProfiledRuns.eventIn(subject, null))
        .name()
        .split(":", 2)[0];
  }
}
