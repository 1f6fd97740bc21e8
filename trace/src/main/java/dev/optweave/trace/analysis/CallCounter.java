package dev.optweave.trace.analysis;

import dev.optweave.trace.Calls;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.UnlistedCalls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums the calls of some lanes by region. */
final class CallCounter {
  private static final class Sums {
    long calls;
    long unlisted;
    long inclusive;
    long exclusive;
    long longest;
    long bytes;
  }

  private final Trace trace;
  private final Slice slice;
  private final @Nullable Sums[] byRegion;

  CallCounter(Trace trace, Slice slice) {
    this.trace = trace;
    this.slice = slice;
    byRegion = new Sums[trace.regions().size()];
  }

  void add(LaneTrace lane) {
    Calls calls = lane.calls();
    for (int depth = 0; depth < calls.depth(); depth++) {
      addLevel(calls.level(depth), depth == 0 ? null : calls.level(depth - 1));
    }
    lane.spans().forEach(this::addSpans);
    List.of(lane.sends(), lane.collectives(), lane.transfers()).forEach(it -> addBytes(calls, it));
    if (slice.isWholeRun()) {
      for (UnlistedCalls unlisted : lane.unlistedCalls()) {
        Sums sums = sums(unlisted.region());
        sums.calls += unlisted.calls();
        sums.unlisted += unlisted.calls();
        sums.inclusive += unlisted.inclusiveNanos();
        sums.exclusive += unlisted.exclusiveNanos();
      }
    }
  }

  Map<Integer, CallTotals> totals(int lane) {
    Map<Integer, CallTotals> totals = new HashMap<>();
    for (int region = 0; region < byRegion.length; region++) {
      if (byRegion[region] instanceof Sums it && it.calls > 0) {
        totals.put(
            region,
            new CallTotals(
                it.calls,
                it.unlisted,
                it.inclusive,
                it.exclusive,
                it.longest,
                it.bytes,
                it.exclusive,
                lane));
      }
    }
    return totals;
  }

  private void addLevel(Level level, @Nullable Level callers) {
    long limit = level.limit(slice.window());
    for (long row = level.first(slice.window()); row < limit; row++) {
      long nanos = slice.overlap(level.start(row), level.end(row));
      Sums sums = count(level.region(row), nanos);
      sums.inclusive += level.isRecursive(row) ? 0 : nanos;
      sums.exclusive += nanos;
      if (callers != null) {
        sums(callers.region(level.parent(row))).exclusive -= nanos;
      }
    }
  }

  /** A phase runs beside the calls, whose time it must not take for its own. */
  private void addSpans(Level level) {
    long limit = level.limit(slice.window());
    for (long row = level.first(slice.window()); row < limit; row++) {
      RegionKind kind = trace.regions().get(level.region(row)).kind();
      if (kind != RegionKind.ASYNC) {
        long nanos = slice.overlap(level.start(row), level.end(row));
        Sums sums = count(level.region(row), nanos);
        sums.inclusive += nanos;
        sums.exclusive += kind == RegionKind.PHASE ? 0 : nanos;
      }
    }
  }

  private void addBytes(Calls calls, Events events) {
    long limit = events.firstFrom(slice.window().end());
    for (long row = events.firstFrom(slice.window().start()); row < limit; row++) {
      long call = events.postingCall(row);
      if (call != Calls.NONE) {
        sums(calls.region(call)).bytes += events.bytes(row);
      }
    }
  }

  private Sums count(int region, long nanos) {
    Sums sums = sums(region);
    sums.calls++;
    if (nanos > sums.longest) {
      sums.longest = nanos;
    }
    return sums;
  }

  private Sums sums(int region) {
    Sums sums = byRegion[region];
    if (sums == null) {
      sums = new Sums();
      byRegion[region] = sums;
    }
    return sums;
  }
}
