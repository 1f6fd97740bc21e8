package dev.optweave.query.explain;

import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.estimate.Estimate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What llvm-mca simulates for one trip through a machine loop's own blocks. These are estimates
 * that assume cache hits, not measurements.
 *
 * @param cyclesPerIteration of the source loop, where the iterations in a trip are known
 * @param limit what keeps it from being faster
 * @param shareOfPeak of the CPU's floating-point operations for this element type, from 0 to 1
 * @param caveats what makes it rougher than usual
 */
public record EstimateRow(
    String cpu,
    double cyclesPerTrip,
    @Nullable Double cyclesPerIteration,
    String limit,
    double flopsPerTrip,
    @Nullable Double shareOfPeak,
    List<String> caveats) {

  public static @Nullable EstimateRow of(@Nullable Estimate estimate, Anatomy.Part part) {
    if (estimate == null) {
      return null;
    }
    int iterations = part.width().iterations();
    return new EstimateRow(
        estimate.cpu(),
        estimate.cyclesPerTrip(),
        iterations > 0 ? Math.round(1000 * estimate.cyclesPerTrip() / iterations) / 1000.0 : null,
        estimate.limit(),
        estimate.flopsPerTrip(),
        estimate.shareOfPeak(),
        estimate.caveats());
  }
}
