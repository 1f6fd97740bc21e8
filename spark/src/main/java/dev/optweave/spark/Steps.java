package dev.optweave.spark;

import dev.optweave.core.TimeWindow;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The time of a run in equal steps, to which its timeline is cut down. */
record Steps(long origin, long nanos) implements Serializable {
  private static final int FEWEST = 64;
  private static final int MOST = 2000;
  private static final int ROWS = 4_000_000;

  /** With no count, there are as many as keep the timeline quick to open. */
  static Steps of(@Nullable TimeWindow extent, int lanes, @Nullable Integer count) {
    int steps = count != null ? count : Math.clamp(ROWS / Math.max(1, lanes), FEWEST, MOST);
    return extent == null
        ? new Steps(0, 1)
        : new Steps(
            extent.start(), Math.max(1, Math.ceilDiv(extent.end() - extent.start(), steps)));
  }

  /** The end of the step in which a time lies. */
  long endOf(long time) {
    return time + nanos - (time - origin) % nanos;
  }
}
