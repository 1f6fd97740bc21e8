package dev.optweave.trace;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Running totals of calls, by region. For one thread. */
public final class RegionSums {
  /** The totals of one region. */
  public static final class Sums {
    public long calls;
    public long unlistedCalls;
    public long inclusiveNanos;
    public long exclusiveNanos;
    public long longestNanos;
    public long bytes;
  }

  private @Nullable Sums[] byRegion = new Sums[0];

  /** Adds a call, whose time is then no longer its caller's own. The caller may be -1. */
  public void addCall(int region, long nanos, boolean isRecursive, int callerRegion) {
    Sums sums = of(region);
    sums.calls++;
    sums.inclusiveNanos += isRecursive ? 0 : nanos;
    sums.exclusiveNanos += nanos;
    if (nanos > sums.longestNanos) {
      sums.longestNanos = nanos;
    }
    if (callerRegion >= 0) {
      of(callerRegion).exclusiveNanos -= nanos;
    }
  }

  public void addAll(RegionSums others) {
    others
        .byRegion()
        .forEach(
            (region, other) -> {
              Sums sums = of(region);
              sums.calls += other.calls;
              sums.unlistedCalls += other.unlistedCalls;
              sums.inclusiveNanos += other.inclusiveNanos;
              sums.exclusiveNanos += other.exclusiveNanos;
              sums.longestNanos = Math.max(sums.longestNanos, other.longestNanos);
              sums.bytes += other.bytes;
            });
  }

  public Sums of(int region) {
    Sums sums = region < byRegion.length ? byRegion[region] : null;
    return sums != null ? sums : start(region);
  }

  /** Those that have calls. */
  public Map<Integer, Sums> byRegion() {
    Map<Integer, Sums> all = new HashMap<>();
    for (int region = 0; region < byRegion.length; region++) {
      if (byRegion[region] instanceof Sums sums && sums.calls > 0) {
        all.put(region, sums);
      }
    }
    return all;
  }

  private Sums start(int region) {
    if (region >= byRegion.length) {
      byRegion = Arrays.copyOf(byRegion, Math.max(region + 1, byRegion.length * 2));
    }
    Sums sums = new Sums();
    byRegion[region] = sums;
    return sums;
  }
}
