package dev.optweave.trace.analysis;

import dev.optweave.core.Parallel;
import dev.optweave.core.TimeWindow;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.UnlistedCalls;
import dev.optweave.trace.UnlistedMessages;
import java.util.List;
import java.util.stream.LongStream;

/**
 * How some lanes spent their time in a window, summed over them.
 *
 * @param idleNanos in calls of an idle kind; for a worker or a device, also between calls
 * @param messages that they sent
 */
public record Activity(
    long busyNanos, long idleNanos, long calls, long messages, long messageBytes) {
  public static final Activity NONE = new Activity(0, 0, 0, 0, 0);

  /** For each of a slice's lanes. */
  public static List<Activity> of(Trace trace, Slice slice) {
    return Parallel.map(slice.lanes().size(), i -> of(trace, slice.lanes().get(i), slice));
  }

  public static Activity of(Trace trace, LaneTrace lane, Slice slice) {
    if (trace.digest() instanceof Digest digest) {
      return digest.totals(lane, slice).activity();
    }
    Activity listed = time(trace, lane, slice).plus(counts(trace, lane, slice.window()));
    return slice.isWholeRun() ? listed.plus(unlisted(trace, lane, listed)) : listed;
  }

  /** Only the calls and messages, which take less to find. */
  public static Activity counted(Trace trace, LaneTrace lane, Slice slice) {
    if (trace.digest() instanceof Digest digest) {
      return digest.totals(lane, slice).activity();
    }
    Activity listed = counts(trace, lane, slice.window());
    return slice.isWholeRun() ? listed.plus(unlisted(trace, lane, listed)) : listed;
  }

  /** Those of all lanes in the whole run. */
  public static Activity counted(Trace trace) {
    Slice whole = Slice.whole(trace);
    return Parallel.map(trace.lanes().size(), i -> counted(trace, trace.lane(i), whole)).stream()
        .reduce(NONE, Activity::plus);
  }

  public Activity plus(Activity other) {
    return new Activity(
        busyNanos + other.busyNanos,
        idleNanos + other.idleNanos,
        calls + other.calls,
        messages + other.messages,
        messageBytes + other.messageBytes);
  }

  private static Activity time(Trace trace, LaneTrace lane, Slice slice) {
    if (lane.role() == LaneRole.ANNOTATIONS || !(lane.life() instanceof TimeWindow life)) {
      return NONE;
    }
    long busy = trace.busy(lane).nanosBetween(slice.window().start(), slice.window().end());
    return new Activity(busy, slice.overlap(life.start(), life.end()) - busy, 0, 0, 0);
  }

  private static Activity counts(Trace trace, LaneTrace lane, TimeWindow window) {
    long calls = 0;
    for (int depth = 0; depth < lane.calls().depth(); depth++) {
      calls += lane.calls().level(depth).limit(window) - lane.calls().level(depth).first(window);
    }
    for (Level level : lane.spans()) {
      calls +=
          LongStream.range(level.first(window), level.limit(window))
              .filter(row -> trace.regions().get(level.region(row)).kind() != RegionKind.ASYNC)
              .count();
    }
    long first = lane.sends().firstFrom(window.start());
    long limit = lane.sends().firstFrom(window.end());
    long bytes = 0;
    for (long row = first; row < limit; row++) {
      bytes += lane.sends().bytes(row);
    }
    return new Activity(0, 0, calls, limit - first, bytes);
  }

  /** The time of an unlisted call has passed for what the lane does between calls. */
  private static Activity unlisted(Trace trace, LaneTrace lane, Activity listed) {
    Activity sum = NONE;
    long moved = 0;
    for (UnlistedCalls calls : lane.unlistedCalls()) {
      RegionKind kind = trace.regions().get(calls.region()).kind();
      if (kind.isIdle() == (lane.role() == LaneRole.THREAD) && kind != RegionKind.PHASE) {
        moved += kind.isIdle() ? calls.exclusiveNanos() : -calls.exclusiveNanos();
      }
      sum = sum.plus(new Activity(0, 0, kind == RegionKind.ASYNC ? 0 : calls.calls(), 0, 0));
    }
    for (UnlistedMessages messages : lane.unlistedMessages()) {
      sum = sum.plus(new Activity(0, 0, 0, messages.count(), messages.bytes()));
    }
    long idle = Math.clamp(moved, -listed.idleNanos, listed.busyNanos);
    return sum.plus(new Activity(-idle, idle, 0, 0, 0));
  }
}
