package dev.optweave.query.diff;

import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.CopyPairs;
import dev.optweave.weave.diff.Pair;
import dev.optweave.weave.estimate.Estimate;
import dev.optweave.weave.estimate.Estimates;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Estimates both builds of the inner loops whose code may have changed, for one CPU. */
final class CycleEstimates {
  private static final int MOST_BY_DEFAULT = 200;

  private record Job(Entry entry, Anatomy.Part old, Anatomy.Part now, boolean isShown) {}

  private final @Nullable String cpu;
  private final double thresholdPercent;
  private final Set<String> problems = new LinkedHashSet<>();
  private int left;
  private int skipped;

  /** Each estimate takes milliseconds, so unless all are needed only the first loops get one. */
  CycleEstimates(@Nullable String cpu, boolean forAll, double thresholdPercent) {
    this.cpu = cpu;
    this.thresholdPercent = thresholdPercent;
    left = forAll || cpu != null ? Integer.MAX_VALUE : MOST_BY_DEFAULT;
  }

  void add(Comparison comparison, List<Entry> ranked) {
    List<Job> jobs = new ArrayList<>();
    for (Entry entry : ranked) {
      for (CopyPairs.Match match : entry.matches) {
        if (!LoopEntries.isUnchanged(comparison, match)) {
          jobs.addAll(job(comparison, entry, match));
        }
      }
    }
    run(comparison, jobs);
  }

  /** For one pair of copies, changed or not. */
  void add(Comparison comparison, Entry entry, CopyPairs.Match match) {
    entry.copies = new Pair<>(match.old(), match.now());
    run(comparison, new ArrayList<>(job(comparison, entry, match)));
  }

  private static List<Job> job(Comparison comparison, Entry entry, CopyPairs.Match match) {
    Decisions before = new Decisions(comparison, match.old(), true);
    Decisions after = new Decisions(comparison, match.now(), false);
    return before.iteratesLike(after)
            && body(before) instanceof Anatomy.Part old
            && body(after) instanceof Anatomy.Part now
        ? List.of(
            new Job(
                entry,
                old,
                now,
                match.old().equals(entry.copies.old()) && match.now().equals(entry.copies.now())))
        : List.of();
  }

  private void run(Comparison comparison, List<Job> jobs) {
    if (jobs.isEmpty()) {
      return;
    } else if (comparison.old().binary().elf().machine()
        != comparison.now().binary().elf().machine()) {
      problems.add("the builds are for different architectures");
      return;
    }
    jobs.sort(Comparator.comparing(it -> !it.isShown));
    List<Job> taken = jobs.subList(0, Math.min(left, jobs.size()));
    left -= taken.size();
    skipped += jobs.size() - taken.size();
    estimate(comparison, taken);
  }

  /** Why some loops have no estimate. */
  Set<String> problems() {
    return problems;
  }

  int skipped() {
    return skipped;
  }

  private void estimate(Comparison comparison, List<Job> jobs) {
    List<Estimates.Outcome> news =
        Estimates.outcomes(
            comparison.now(), jobs.stream().map(it -> it.now.shape().loop()).toList(), cpu);
    Map<String, Map<Integer, Estimate>> byCpu = new TreeMap<>();
    for (int i = 0; i < jobs.size(); i++) {
      if (estimateOf(news.get(i)) instanceof Estimate estimate) {
        byCpu.computeIfAbsent(estimate.cpu(), _ -> new TreeMap<>()).put(i, estimate);
      }
    }
    byCpu.forEach(
        (model, estimates) -> {
          List<MachineLoop> loops =
              estimates.keySet().stream().map(i -> jobs.get(i).old.shape().loop()).toList();
          Iterator<Estimates.Outcome> olds =
              Estimates.outcomes(comparison.old(), loops, model).iterator();
          estimates.forEach(
              (i, now) -> {
                if (estimateOf(olds.next()) instanceof Estimate old) {
                  compare(jobs.get(i), old, now);
                }
              });
        });
  }

  private @Nullable Estimate estimateOf(Estimates.Outcome outcome) {
    if (outcome.problem() instanceof String problem) {
      problems.add(problem);
    }
    return outcome.estimate();
  }

  private void compare(Job job, Estimate old, Estimate now) {
    double before = Math.round(1000 * old.cyclesPerTrip() / job.old.width().iterations()) / 1000.0;
    double after = Math.round(1000 * now.cyclesPerTrip() / job.now.width().iterations()) / 1000.0;
    if (job.isShown) {
      job.entry.estimate = new DiffRow.Cycles(now.cpu(), before, after);
    }
    // Where a body branches, the estimate says more of its layout than of its speed.
    if (old.caveats().isEmpty()
        && now.caveats().isEmpty()
        && Math.abs(after - before) > before * thresholdPercent / 100) {
      String text =
          "estimated %s to %s cycles an iteration on %s"
              .formatted(Amounts.figure(before), Amounts.figure(after), now.cpu());
      job.entry.add(
          Detail.ofMeasure(
              after > before ? Change.CYCLES_INCREASED : Change.CYCLES_DECREASED,
              text,
              before,
              after));
    }
  }

  /** The time in calls is unknown, so a loop that makes any has no use for an estimate. */
  private static Anatomy.@Nullable Part body(Decisions loop) {
    return loop.isInnerLoop() && loop.count(Finding.Kind.CALL) == 0 && loop.width().iterations() > 0
        ? loop.anatomy.main()
        : null;
  }
}
