package dev.optweave.query.diff;

import dev.optweave.capture.run.Repeat;
import dev.optweave.capture.run.Run;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.subject.Subject;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** How long two runs took as a whole, and how much of a difference their machine may explain. */
record RunTimes(Builds builds, Thresholds thresholds) {
  /** More than this is not put down to the machine, unless nothing else differs. */
  static final double MOST_DRIFT = 1.5;

  /** Wall time, CPU time and a profile's whole. */
  private static final int TOTALS = 3;

  /**
   * For testing some rows beside the totals.
   *
   * @param drift by what factor unchanged code seems slower in the new runs
   */
  Noise noise(int rows, double drift) {
    Noise noise =
        new Noise(rows + TOTALS, thresholds.time(), Math.min(1, drift), Math.max(1, drift));
    if (areAlike()) {
      return noise.explainingAll();
    }
    return ranSameCode()
        ? new Noise(noise.tests(), thresholds.time(), 1 / MOST_DRIFT, MOST_DRIFT)
        : noise;
  }

  /** None unless both subjects are runs whose ends were seen. */
  List<Diff.Total> totals(Noise noise) {
    Noise.Series before = times(builds.old, Repeat.Times::wallNanos);
    Noise.Series after = times(builds.now, Repeat.Times::wallNanos);
    if (before.values().length == 0 || after.values().length == 0) {
      return List.of();
    }
    ToLongFunction<Repeat.Times> busy = it -> it.userNanos() + it.systemNanos();
    Measure cpu =
        noise.judge(Amounts.Unit.SECONDS, times(builds.old, busy), times(builds.now, busy));
    // Other jobs can make the same code wait for a processor any length of time.
    boolean onlyWaited = ranSameCode() && cpu.verdict() == Measure.Verdict.WITHIN_NOISE;
    Measure wall =
        (onlyWaited ? noise.explainingAll() : noise).judge(Amounts.Unit.SECONDS, before, after);
    return List.of(Diff.Total.ofTime("wall time", wall), Diff.Total.ofTime("CPU time", cpu));
  }

  /** Whether they are of the same builds and command line. */
  boolean areAlike() {
    return builds.areIdentical() && haveSameArguments();
  }

  boolean haveSameArguments() {
    return arguments(builds.old).equals(arguments(builds.now));
  }

  /** Their data may differ. */
  private boolean ranSameCode() {
    return haveSameArguments()
        && builds.comparisons.stream()
            .allMatch(it -> it.functions().stream().allMatch(Comparison::isUnchanged));
  }

  private static Noise.Series times(Subject subject, ToLongFunction<Repeat.Times> nanos) {
    List<Repeat> repeats = subject.run() instanceof Run run ? run.repeats() : List.of();
    return new Noise.Series(
        repeats.stream()
            .map(Repeat::times)
            .filter(Objects::nonNull)
            .mapToDouble(it -> nanos.applyAsLong(it) * 1e-9)
            .toArray(),
        0);
  }

  /** Without the words that name the program, since each build may have a path of its own. */
  private static List<String> arguments(Subject subject) {
    String program = Builds.name(subject.modules().getFirst().id());
    List<String> words =
        subject.run() instanceof Run run
            ? run.command()
            : List.of(
                Objects.requireNonNullElse(subject.requireProfile().recording().command(), "")
                    .split(" ", -1));
    int last =
        IntStream.range(0, words.size())
            .filter(i -> ("/" + words.get(i)).endsWith("/" + program))
            .findFirst()
            .orElse(-1);
    // perf records its own command line, with the name of its output.
    return IntStream.range(subject.run() == null ? last + 1 : 0, words.size())
        .filter(i -> i != last)
        .mapToObj(words::get)
        .toList();
  }
}
