package dev.optweave.trace.analysis;

import dev.optweave.core.Parallel;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How evenly the {@link Slice#workers} were busy.
 *
 * @param busiestLane the first lane of the busiest worker
 * @param ofProcesses whether they are processes, and not the threads of one
 */
public record Balance(
    int workers,
    boolean ofProcesses,
    long meanBusyNanos,
    long mostBusyNanos,
    int busiestLane,
    long leastBusyNanos,
    int idlestLane) {

  /** Null unless there are two workers or more. */
  public static @Nullable Balance of(Trace trace, Slice slice) {
    List<List<LaneTrace>> workers = slice.workers();
    if (workers.size() < 2) {
      return null;
    }
    List<Long> busy =
        Parallel.map(
            workers.size(),
            i ->
                workers.get(i).stream()
                    .mapToLong(it -> Activity.of(trace, it, slice).busyNanos())
                    .sum());
    long most = Collections.max(busy);
    long least = Collections.min(busy);
    return new Balance(
        workers.size(),
        !workers
            .get(0)
            .getFirst()
            .lane()
            .processKey()
            .equals(workers.get(1).getFirst().lane().processKey()),
        Math.round(busy.stream().mapToDouble(it -> it).average().orElseThrow()),
        most,
        workers.get(busy.indexOf(most)).getFirst().index(),
        least,
        workers.get(busy.indexOf(least)).getFirst().index());
  }

  /** By how much the busiest exceeds the mean: 0 for even work, 1 for twice the mean. */
  public double imbalance() {
    return meanBusyNanos == 0 ? 0 : (double) mostBusyNanos / (double) meanBusyNanos - 1;
  }
}
