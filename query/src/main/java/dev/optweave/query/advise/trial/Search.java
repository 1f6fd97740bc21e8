package dev.optweave.query.advise.trial;

import dev.optweave.capture.trial.Trial;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Site;
import dev.optweave.query.advise.Step;
import dev.optweave.query.advise.TargetCpu;
import dev.optweave.query.advise.loop.HotLoops;
import dev.optweave.query.advise.loop.ScalarLoop;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.estimate.Estimate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the smallest and safest change that reaches one experiment's goal. */
final class Search {
  /** The ratio of estimated cycles, after to before, is 0 where there are no estimates. */
  private record Success(Change change, Goal.Gain gain, double ratio, String text) {
    boolean isFaster() {
      return ratio < WORTHWHILE_RATIO;
    }
  }

  private static final double WORTHWHILE_RATIO = 0.9;
  private static final Predicate<String> RELAXING =
      Pattern.compile("-f(fast|associative|finite|reciprocal)-math").asPredicate();

  private final Experiment experiment;
  private final Compiles compiles;
  private final TargetCpu cpu;
  private final List<Attempt> attempts = new ArrayList<>();
  private final Map<Change, Optional<Success>> tried = new HashMap<>();

  Search(Experiment experiment, Compiles compiles, TargetCpu cpu) {
    this.experiment = experiment;
    this.compiles = compiles;
    this.cpu = cpu;
  }

  Tested run() {
    return fromUnchanged(this::search);
  }

  /** Judges one change as it is. */
  Tested once(Change change) {
    return fromUnchanged(
        before ->
            compile(before, change) instanceof Success it
                ? tested(it)
                : Tested.undecided(
                    "It doesn't bring the gain. " + attempts.getLast().text(), attempts));
  }

  /** The unchanged command is compiled too, as sources and compilers change after a build. */
  private Tested fromUnchanged(Function<Specimen, Tested> rest) {
    Compiles.Compiled unchanged = compiles.of(experiment, Change.NONE);
    if (unchanged.code() == null) {
      note("No change", unchanged, Attempt.Result.FAILED, unchanged.error());
      return Tested.undecided("Even the unchanged unit doesn't compile here", attempts);
    }
    Specimen before = new Specimen(unchanged.code(), experiment, null);
    if (experiment.loop() != null && before.loop() == null) {
      return Tested.undecided("A fresh compile of the unit has no such loop; rebuild", attempts);
    }
    return rest.apply(before);
  }

  private Tested search(Specimen before) {
    Success best = null;
    for (Change candidate : experiment.candidates()) {
      if (best != null && (best.isFaster() || !isWorthItsRisk(candidate))) {
        continue;
      }
      if (attempt(before, candidate) instanceof Success it && (best == null || it.isFaster())) {
        best = it;
      }
    }
    if (best == null) {
      boolean compiled = attempts.stream().anyMatch(it -> it.result() != Attempt.Result.FAILED);
      String none = compiled ? "No flag or edit that was tried helps" : "No trial compiled";
      return Tested.undecided(none, attempts);
    }
    return tested(pared(before, best));
  }

  private Tested tested(Success least) {
    Site site =
        least.gain.depth() == 0
            ? null
            : Site.of(
                experiment.code(),
                experiment.function(),
                Specimen.places(experiment).get(least.gain.depth()));
    String outcome = least.text + (least.isFaster() ? "" : ", so expect little from it alone");
    return new Tested(least.change, site, true, least.isFaster(), outcome, attempts, null);
  }

  /**
   * Once a safer change works, speed alone justifies no promise, and no flag that frees all
   * arithmetic.
   */
  private static boolean isWorthItsRisk(Change change) {
    return change.steps().stream()
        .allMatch(it -> it.risk() != Risk.CORRECTNESS && it.flags().stream().noneMatch(RELAXING));
  }

  /** Drops each step that isn't needed, the riskiest first, or takes a milder one in its place. */
  private Success pared(Specimen before, Success whole) {
    Success least = whole;
    List<Step> steps = new ArrayList<>(whole.change.steps());
    steps.sort(Comparator.comparing(Step::risk).reversed());
    for (Step step : steps) {
      List<List<Step>> lesser = new ArrayList<>(List.of(List.of()));
      step.milder().forEach(milder -> lesser.add(List.of(milder)));
      for (List<Step> replacement : lesser) {
        if (attempt(before, least.change.replacing(step, replacement)) instanceof Success it
            && (it.isFaster() || !whole.isFaster())) {
          least = it;
          break;
        }
      }
    }
    return least;
  }

  private @Nullable Success attempt(Specimen before, Change change) {
    return change.canBeTried()
        ? tried
            .computeIfAbsent(change, _ -> Optional.ofNullable(compile(before, change)))
            .orElse(null)
        : null;
  }

  private @Nullable Success compile(Specimen before, Change change) {
    Compiles.Compiled compiled = compiles.of(experiment, change);
    if (compiled.code() == null) {
      note(change.text(), compiled, Attempt.Result.FAILED, compiled.error());
      return null;
    }
    Specimen after = new Specimen(compiled.code(), experiment, change.edit());
    Goal.Gain gain = experiment.goal().judge(before, after);
    if (gain == null) {
      String still = after.loop() instanceof Report loop ? loop.summary() : "No change";
      note(change.text(), compiled, Attempt.Result.NO_EFFECT, still);
      return null;
    }
    // Where an outer loop got the vectors, its iterations are not those of the inner one.
    double was = gain.depth() == 0 ? cycles(before.loop()) : 0;
    double is = was == 0 ? 0 : cycles(gain.loop());
    String text = Character.toUpperCase(gain.text().charAt(0)) + gain.text().substring(1);
    if (is > 0) {
      text += ", estimated %s to %s cycles an element".formatted(figure(was), figure(is));
    }
    Success success = new Success(change, gain, is == 0 ? 0 : is / was, text);
    if (gain.loop() instanceof Report loop && ScalarLoop.callsForEachLane(loop)) {
      success = new Success(change, gain, 1, text + ", but with a call for each");
    }
    boolean isWorthless = !success.isFaster() && change.risk() == Risk.CORRECTNESS;
    Attempt.Result result = isWorthless ? Attempt.Result.NO_EFFECT : Attempt.Result.WORKED;
    note(change.text(), compiled, result, success.text);
    return isWorthless ? null : success;
  }

  /** 0 if unknown. An estimate leaves out calls, which only the rare ones of sqrt allow. */
  private double cycles(@Nullable Report report) {
    return report != null
            && report.anatomy().main() instanceof Anatomy.Part main
            && main.width().iterations() > 0
            && HotLoops.calls(report).stream().allMatch(it -> it.symbol().matches("sqrtf?"))
            && Specimen.estimate(report, cpu) instanceof Estimate estimate
        ? estimate.cyclesPerTrip() / main.width().iterations()
        : 0;
  }

  private static String figure(double cycles) {
    return (cycles < 0.995 ? "%.2f" : "%.1f").formatted(cycles);
  }

  private void note(String change, Compiles.Compiled compiled, Attempt.Result result, String text) {
    Trial trial = compiled.trial();
    attempts.add(
        new Attempt(change, trial.flags(), trial.compileCommands().getFirst(), result, text));
  }
}
