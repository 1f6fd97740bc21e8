package dev.optweave.trace.analysis;

import dev.optweave.core.Parallel;
import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Waits that have the same place and cause, summed.
 *
 * @param longest the longest of them, whole
 */
public record WaitTotals(long count, long nanos, Wait longest) {
  /** Regions and sites are -1 where there are none. */
  public record Key(
      WaitKind kind,
      int lane,
      int region,
      int site,
      int callerRegion,
      int causeLane,
      int causeRegion,
      int causeSite) {}

  public WaitTotals plus(WaitTotals other) {
    return new WaitTotals(
        count + other.count,
        nanos + other.nanos,
        other.longest.nanos() > longest.nanos() ? other.longest : longest);
  }

  /** The waits of a slice's lanes, as far as they lie in its window. */
  public static Map<Key, WaitTotals> of(Analysis analysis, Slice slice) {
    Map<Key, WaitTotals> all = new LinkedHashMap<>();
    Parallel.map(slice.lanes().size(), i -> of(analysis, slice.lanes().get(i), slice))
        .forEach(all::putAll);
    return all;
  }

  static Map<Key, WaitTotals> of(Analysis analysis, LaneTrace lane, Slice slice) {
    Trace trace = analysis.trace();
    if (trace.digest() instanceof Digest digest) {
      return digest.totals(lane, slice).waits();
    }
    Waits waits = analysis.waits(lane.index());
    Map<Key, WaitTotals> totals = new LinkedHashMap<>();
    for (long row = waits.firstEndingAfter(slice.window().start()); row < waits.size(); row++) {
      Wait wait = waits.get(row);
      long nanos = nanos(trace, lane, wait, slice);
      if (nanos > 0) {
        totals.merge(
            key(analysis.peers(), lane, wait), new WaitTotals(1, nanos, wait), WaitTotals::plus);
      }
    }
    return totals;
  }

  /** A thread may run tasks while it is at a barrier, and that time is not lost. */
  private static long nanos(Trace trace, LaneTrace lane, Wait wait, Slice slice) {
    long nanos = slice.overlap(wait.start(), wait.end());
    if (nanos == 0 || lane.calls().firstChild(wait.call()) == Calls.NONE) {
      return nanos;
    }
    long start = Math.max(wait.start(), slice.window().start());
    return nanos - trace.busy(lane).nanosBetween(start, start + nanos);
  }

  private static Key key(Peers peers, LaneTrace lane, Wait wait) {
    long caller = lane.calls().caller(wait.call());
    boolean known = wait.causeCall() != Calls.NONE;
    return new Key(
        wait.kind(),
        lane.index(),
        lane.calls().region(wait.call()),
        lane.calls().site(wait.call()),
        caller == Calls.NONE ? -1 : lane.calls().region(caller),
        wait.causeLane(),
        known ? peers.region(wait.causeLane(), wait.causeCall()) : -1,
        known ? peers.site(wait.causeLane(), wait.causeCall()) : -1);
  }
}
