package dev.optweave.trace.analysis;

import dev.optweave.core.Parallel;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The calls of one region. A call counts if it reaches into the window, with the time that it has
 * there. Totals of different lanes add up.
 *
 * @param unlisted those of the calls that were only counted
 * @param inclusiveNanos with callees; a recursive call is not counted twice
 * @param bytes sent, put, got, read or written
 * @param mostExclusiveNanos the exclusive time of the worker that has most
 * @param busiestLane that worker's first lane
 */
public record CallTotals(
    long calls,
    long unlisted,
    long inclusiveNanos,
    long exclusiveNanos,
    long longestNanos,
    long bytes,
    long mostExclusiveNanos,
    int busiestLane) {

  /** By region, over the {@link Slice#workers} and any lanes of annotations. */
  public static Map<Integer, CallTotals> of(Trace trace, Slice slice) {
    List<List<LaneTrace>> workers = new ArrayList<>(slice.workers());
    slice.lanes().stream()
        .filter(it -> it.role() == LaneRole.ANNOTATIONS)
        .forEach(it -> workers.add(List.of(it)));
    Map<Integer, CallTotals> all = new ConcurrentHashMap<>();
    Parallel.forEach(
        workers.size(),
        i -> {
          CallCounter counter = new CallCounter(trace, slice);
          workers.get(i).forEach(counter::add);
          counter
              .totals(workers.get(i).getFirst().index())
              .forEach((region, totals) -> all.merge(region, totals, CallTotals::plus));
        });
    return all;
  }

  public CallTotals plus(CallTotals other) {
    boolean busier =
        other.mostExclusiveNanos == mostExclusiveNanos
            ? other.busiestLane < busiestLane
            : other.mostExclusiveNanos > mostExclusiveNanos;
    return new CallTotals(
        calls + other.calls,
        unlisted + other.unlisted,
        inclusiveNanos + other.inclusiveNanos,
        exclusiveNanos + other.exclusiveNanos,
        Math.max(longestNanos, other.longestNanos),
        bytes + other.bytes,
        Math.max(mostExclusiveNanos, other.mostExclusiveNanos),
        busier ? other.busiestLane : busiestLane);
  }
}
