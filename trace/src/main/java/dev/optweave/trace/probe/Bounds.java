package dev.optweave.trace.probe;

import dev.optweave.core.LongList;
import java.io.Serializable;

/** What cause and effect say of the error of one clock, against another that is taken as right. */
final class Bounds {
  /** Quartz is good to 100 parts in a million, and NTP slews by at most 500. */
  private static final double MOST_DRIFT = 1e-3;

  /** Where the bounds are far apart, the truth is taken to be near the one that was crossed. */
  private static final double MARGIN_NANOS = 50_000;

  private static final int SEARCH_STEPS = 60;

  /** What to add to the clock. */
  record Line(double nanos, double drift) implements Serializable {
    static final Line ZERO = new Line(0, 0);

    double at(long time) {
      return nanos + drift * (double) time;
    }
  }

  // Pairs of a time and a bound.
  private final LongList lower = new LongList();
  private final LongList upper = new LongList();

  void atLeast(long time, long nanos) {
    lower.add(time);
    lower.add(nanos);
  }

  void atMost(long time, long nanos) {
    upper.add(time);
    upper.add(nanos);
  }

  boolean isTwoSided() {
    return lower.size() > 0 && upper.size() > 0;
  }

  /** The least change that keeps within the bounds: none, else a step, else one with a drift. */
  Line fit() {
    if (floor(0) <= 0 && ceiling(0) >= 0) {
      return Line.ZERO;
    }
    double drift = floor(0) <= ceiling(0) ? 0 : widestDrift();
    double floor = floor(drift);
    double ceiling = ceiling(drift);
    double margin = Math.min(MARGIN_NANOS, (ceiling - floor) / 2);
    return new Line(Math.max(floor + margin, Math.min(0, ceiling - margin)), drift);
  }

  /** The gap between the bounds is concave in the drift. */
  private double widestDrift() {
    double low = -MOST_DRIFT;
    double high = MOST_DRIFT;
    for (int step = 0; step < SEARCH_STEPS; step++) {
      double left = low + (high - low) / 3;
      double right = high - (high - low) / 3;
      if (ceiling(left) - floor(left) < ceiling(right) - floor(right)) {
        low = left;
      } else {
        high = right;
      }
    }
    return (low + high) / 2;
  }

  private double floor(double drift) {
    return extreme(lower, drift, 1);
  }

  private double ceiling(double drift) {
    return -extreme(upper, drift, -1);
  }

  private static double extreme(LongList bounds, double drift, int sign) {
    double most = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < bounds.size(); i += 2) {
      most = Math.max(most, sign * ((double) bounds.get(i + 1) - drift * (double) bounds.get(i)));
    }
    return most;
  }
}
