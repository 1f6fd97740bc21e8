package dev.optweave.trace.analysis;

import dev.optweave.trace.Calls;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.RegionSums;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.UnlistedCalls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sums the calls of some lanes by region. */
final class CallCounter {
  private final Trace trace;
  private final Slice slice;
  private final RegionSums sums = new RegionSums();

  CallCounter(Trace trace, Slice slice) {
    this.trace = trace;
    this.slice = slice;
  }

  void add(LaneTrace lane) {
    if (trace.digest() instanceof Digest digest) {
      digest.totals(lane, slice).calls().accept(sums);
      return;
    }
    Calls calls = lane.calls();
    for (int depth = 0; depth < calls.depth(); depth++) {
      addLevel(calls.level(depth), depth == 0 ? null : calls.level(depth - 1));
    }
    lane.spans().forEach(this::addSpans);
    List.of(lane.sends(), lane.collectives(), lane.transfers()).forEach(it -> addBytes(calls, it));
    if (slice.isWholeRun()) {
      sums.addAll(lane.summedCalls());
      for (UnlistedCalls unlisted : lane.unlistedCalls()) {
        RegionSums.Sums region = sums.of(unlisted.region());
        region.calls += unlisted.calls();
        region.unlistedCalls += unlisted.calls();
        region.inclusiveNanos += unlisted.inclusiveNanos();
        region.exclusiveNanos += unlisted.exclusiveNanos();
      }
    }
  }

  Map<Integer, CallTotals> totals(int lane) {
    Map<Integer, CallTotals> totals = new HashMap<>();
    sums.byRegion()
        .forEach(
            (region, it) ->
                totals.put(
                    region,
                    new CallTotals(
                        it.calls,
                        it.unlistedCalls,
                        it.inclusiveNanos,
                        it.exclusiveNanos,
                        it.longestNanos,
                        it.bytes,
                        it.exclusiveNanos,
                        lane)));
    return totals;
  }

  private void addLevel(Level level, @Nullable Level callers) {
    long limit = level.limit(slice.window());
    for (long row = level.first(slice.window()); row < limit; row++) {
      sums.addCall(
          level.region(row),
          slice.overlap(level.start(row), level.end(row)),
          level.isRecursive(row),
          callers == null ? -1 : callers.region(level.parent(row)));
    }
  }

  private void addSpans(Level level) {
    long limit = level.limit(slice.window());
    for (long row = level.first(slice.window()); row < limit; row++) {
      int region = level.region(row);
      RegionKind kind = trace.regions().get(region).kind();
      if (kind != RegionKind.ASYNC) {
        long nanos = slice.overlap(level.start(row), level.end(row));
        sums.addCall(region, nanos, false, -1);
        if (kind == RegionKind.PHASE) { // It runs beside the calls, whose time is their own.
          sums.of(region).exclusiveNanos -= nanos;
        }
      }
    }
  }

  private void addBytes(Calls calls, Events events) {
    long limit = events.firstFrom(slice.window().end());
    for (long row = events.firstFrom(slice.window().start()); row < limit; row++) {
      long call = events.postingCall(row);
      if (call != Calls.NONE) {
        sums.of(calls.region(call)).bytes += events.bytes(row);
      }
    }
  }
}
