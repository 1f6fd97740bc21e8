package dev.optweave.weave.estimate;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One trip through a machine loop's own blocks, as simulated in a steady state. It assumes that
 * every load hits the first cache and waits for no store, and that every branch is predicted.
 *
 * @param limit what keeps it from being faster, in words that follow "limited by"
 * @param flopsPerTrip additions, multiplications, divisions and roots by lanes; an FMA counts 2
 * @param shareOfPeak from 0 to about 1; null without floating-point work or where it is unknown
 * @param caveats sentences on what makes this estimate rougher than usual
 */
public record Estimate(
    String cpu,
    double cyclesPerTrip,
    String limit,
    double flopsPerTrip,
    @Nullable Double shareOfPeak,
    List<String> caveats) {}
