package dev.optweave.trace;

import dev.optweave.core.Sorted;
import java.util.Arrays;

/**
 * Moves the times of one clock onto another, along straight lines between measured offsets. Before
 * the first measurement and after the last, the nearest line goes on.
 */
public final class ClockCorrection {
  public static final ClockCorrection NONE = new ClockCorrection(new long[0], new long[0]);

  private final long[] times;
  private final long[] offsets;

  /** Takes rising times of the local clock, and what must be added at each, in any one unit. */
  public ClockCorrection(long[] times, long[] offsets) {
    this.times = times;
    this.offsets = offsets;
  }

  public long apply(long time) {
    if (times.length < 2) {
      return times.length == 0 ? time : time + offsets[0];
    }
    int at = times.length == 2 ? 0 : Math.clamp(Sorted.floor(times, time - 1), 0, times.length - 2);
    double slope = (double) (offsets[at + 1] - offsets[at]) / (double) (times[at + 1] - times[at]);
    return time + offsets[at] + (long) Math.rint(slope * (double) (time - times[at]));
  }

  /** The measured offset that is farthest from zero. */
  public long largestOffset() {
    return Arrays.stream(offsets).reduce(0, (a, b) -> Math.abs(b) > Math.abs(a) ? b : a);
  }
}
