package dev.optweave.query.advise.loop;

import dev.optweave.capture.run.Ceilings;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.trial.Specimen;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.ArrayUse;
import dev.optweave.weave.estimate.Estimate;
import org.jspecify.annotations.Nullable;

/**
 * What one iteration of a loop asks of the core and of memory.
 *
 * @param flops inferred from its instructions
 * @param bytes inferred from its strides: what must pass between a cache and the level behind it
 * @param nanoseconds estimated for its instructions, at the measured clock and with cache hits
 * @param footprint the bytes that its arrays span in the run, by its samples; 0 if unknown
 * @param level inferred: the nearest that can hold those, or else all that the process had
 */
public record Balance(
    double flops, double bytes, double nanoseconds, long footprint, Ceilings.Level level) {
  private static final int CACHE_LINE_BYTES = 64;

  /** If memory takes this much of the time that the instructions do, faster ones gain little. */
  private static final double WAITING = 0.8;

  static @Nullable Balance of(Situation situation, Report report, Anatomy.Part main) {
    Ceilings ceilings = situation.ceilings();
    int iterations = main.width().iterations();
    double bytes = report.anatomy().arrays().stream().mapToDouble(Balance::bytes).sum();
    if (ceilings == null
        || iterations == 0
        || !(bytes > 0)
        || !HotLoops.calls(report).stream().allMatch(it -> it.is("sqrt"))
        || !(Specimen.estimate(report, situation.cpu()) instanceof Estimate estimate)) {
      return null;
    }
    long footprint = Footprint.of(situation.subject(), report, main.shape().loop());
    return new Balance(
        estimate.flopsPerTrip() / iterations,
        bytes,
        estimate.cyclesPerTrip() / iterations / ceilings.gigahertz(),
        footprint,
        ceilings.levelFor(footprint > 0 ? footprint : situation.peakBytes()));
  }

  /**
   * Which cache serves a loop, or a guess at its data, is too uncertain to keep advice back for.
   */
  public boolean waitsForMemory() {
    return footprint > 0 && level.isMemory() && mayWait();
  }

  /** What faster instructions should not be expected to overcome, if anything. */
  @Nullable String caveat() {
    return mayWait() && !level.name().equals("L1")
        ? "If its data come from %s, at %.0f GB/s, vectors gain little"
            .formatted(level.name(), level.gigabytesPerSecond())
        : null;
  }

  private boolean mayWait() {
    return memoryNanoseconds() >= WAITING * nanoseconds;
  }

  public double memoryNanoseconds() {
    return bytes / level.gigabytesPerSecond();
  }

  /** A line that is written is loaded first. NaN where the addresses follow no known rule. */
  private static double bytes(ArrayUse use) {
    long stride = Math.abs(use.strideBytes());
    double loaded =
        switch (use.pattern()) {
          case INVARIANT -> 0;
          case UNIT -> stride == 0 ? Double.NaN : stride;
          case STRIDED -> stride == 0 ? CACHE_LINE_BYTES : Math.min(stride, CACHE_LINE_BYTES);
          case INDIRECT, UNKNOWN -> Double.NaN;
        };
    return use.writes() ? 2 * loaded : use.reads() ? loaded : 0;
  }
}
