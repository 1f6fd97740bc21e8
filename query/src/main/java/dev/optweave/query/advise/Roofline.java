package dev.optweave.query.advise;

import dev.optweave.capture.run.Ceilings;
import dev.optweave.query.advise.loop.Balance;
import dev.optweave.query.advise.loop.HotLoop;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The hot loops against what one core of the run's machine was measured to do.
 *
 * @param peakBytes the most memory that a process of the run held, if that was measured
 * @param unplacedLoops hot loops without floating-point work, or whose traffic or cycles are
 *     unknown
 */
public record Roofline(
    Ceilings ceilings, @Nullable Long peakBytes, List<Loop> loops, int unplacedLoops) {
  /**
   * A loop. Samples don't count iterations, so its rates are estimates.
   *
   * @param intensity inferred: floating-point operations for each byte that it moves
   * @param cachedGigaflops what its instructions allow, if every load hits the first cache
   * @param gigaflops the same, held down by the bandwidth of the level
   * @param footprintBytes that its arrays span, by the addresses at its samples; null if unknown
   * @param level inferred: the nearest that can hold those, or else all that the process had
   */
  public record Loop(
      Site site,
      double share,
      boolean vectorized,
      double intensity,
      double cachedGigaflops,
      double gigaflops,
      @Nullable Long footprintBytes,
      String level,
      boolean waitsForMemory) {}

  /** Null unless the machine was measured. */
  static @Nullable Roofline of(Situation situation) {
    Ceilings ceilings = situation.ceilings();
    if (ceilings == null || situation.heat() == null) {
      return null;
    }
    List<Loop> loops = new ArrayList<>();
    List<HotLoop> hot = situation.loops().stream().filter(HotLoop::matters).toList();
    for (HotLoop loop : hot) {
      if (loop.balance() instanceof Balance it && it.flops() > 0 && loop.share() != null) {
        loops.add(
            new Loop(
                loop.site(),
                rounded(loop.share()),
                loop.isVectorized(),
                rounded(it.flops() / it.bytes()),
                rounded(it.flops() / it.nanoseconds()),
                rounded(it.flops() / Math.max(it.nanoseconds(), it.memoryNanoseconds())),
                it.footprint() > 0 ? it.footprint() : null,
                it.level().name(),
                it.waitsForMemory()));
      }
    }
    Long peakBytes = situation.peakBytes() > 0 ? situation.peakBytes() : null;
    return new Roofline(ceilings, peakBytes, loops, hot.size() - loops.size());
  }

  private static double rounded(double value) {
    return Math.round(1e4 * value) / 1e4;
  }
}
