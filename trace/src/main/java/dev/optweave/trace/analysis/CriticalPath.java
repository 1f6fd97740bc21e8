package dev.optweave.trace.analysis;

import dev.optweave.core.TimeWindow;
import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.column.Longs;
import dev.optweave.trace.match.EventId;
import dev.optweave.trace.match.Links;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The chain of work that decided the run's length. It is found from the end: it follows a lane back
 * to where that was last held up, and goes on with the lane that held it up.
 */
public final class CriticalPath {
  /** A part of the path on one lane. Each ends where the next starts. */
  public record Segment(int lane, long start, long end) {}

  /**
   * What the path spent time in.
   *
   * @param region -1 for code after a lane's last call
   * @param site -1 within one of the program's own functions, whoever called it
   * @param isBefore whether this is not the call, but untraced code that leads up to it
   */
  public record Step(int region, int site, boolean isBefore) {}

  /** The time in a step, and the lane that has most of it. */
  public record Share(long nanos, int lane, long laneNanos) {
    Share plus(Share other) {
      Share main = other.laneNanos > laneNanos ? other : this;
      return new Share(nanos + other.nanos, main.lane, main.laneNanos);
    }
  }

  private record Cause(int lane, long time) {}

  /** A lane that lives this many times longer than it is busy only polls. */
  private static final int POLLING_RATIO = 100;

  private final Analysis analysis;
  private final Trace trace;
  private final int size;

  /** From the last segment to the first, as is the next. */
  private final Longs backLanes;

  /** The end of each segment, and then the start of the first. */
  private final Longs backBounds;

  CriticalPath(Analysis analysis) {
    this.analysis = analysis;
    trace = analysis.trace();
    backLanes = trace.store().scratch().longs();
    backBounds = trace.store().scratch().longs();
    walkBack();
    size = Math.toIntExact(backLanes.size());
  }

  public int size() {
    return size;
  }

  public Segment get(int index) {
    return new Segment(lane(index), bound(index), bound(index + 1));
  }

  /** The first segment that ends after a time; else the size. */
  public int firstEndingAfter(long time) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (bound(middle + 1) <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** How much of the path lies on each lane, within a window. */
  public long[] nanosByLane(Slice slice) {
    long[] nanos = new long[trace.lanes().size()];
    for (int i = 0; i < size; i++) {
      nanos[lane(i)] += slice.overlap(bound(i), bound(i + 1));
    }
    return nanos;
  }

  /** What the part of the path that lies in a slice is made of. */
  public Map<Step, Share> profile(Slice slice) {
    BitSet wanted = slice.laneSet();
    Map<Integer, Map<Step, Long>> byLane = new TreeMap<>();
    for (int i = firstEndingAfter(slice.window().start()); i < size; i++) {
      if (wanted.get(lane(i))) {
        LaneTrace lane = trace.lane(lane(i));
        Map<Step, Long> steps = byLane.computeIfAbsent(lane(i), _ -> new LinkedHashMap<>());
        lane.calls()
            .stretches(
                Math.max(bound(i), slice.window().start()),
                Math.min(bound(i + 1), slice.window().end()),
                (start, end, call) -> steps.merge(step(lane, end, call), end - start, Long::sum));
      }
    }
    Map<Step, Share> all = new LinkedHashMap<>();
    byLane.forEach(
        (lane, steps) ->
            steps.forEach(
                (step, nanos) -> all.merge(step, new Share(nanos, lane, nanos), Share::plus)));
    return all;
  }

  private int lane(int index) {
    return (int) backLanes.get(size - 1L - index);
  }

  private long bound(int index) {
    return backBounds.get(size - (long) index);
  }

  private Step step(LaneTrace lane, long end, long call) {
    Calls calls = lane.calls();
    if (call != Calls.NONE) {
      boolean isFunction = trace.regions().get(calls.region(call)).kind() == RegionKind.FUNCTION;
      return new Step(calls.region(call), isFunction ? -1 : calls.site(call), false);
    }
    long next = calls.depth() == 0 ? 0 : calls.level(0).firstStartingFrom(end);
    return calls.depth() == 0 || next == calls.level(0).size()
        ? new Step(-1, -1, true)
        : new Step(calls.level(0).region(next), calls.level(0).site(next), true);
  }

  private void walkBack() {
    LaneTrace last = lastLane();
    if (last == null) {
      return;
    }
    // Each wait and each sync is passed once, so the walk ends even where clocks contradict.
    long[] waitsLeft =
        trace.lanes().stream().mapToLong(it -> analysis.waits(it.index()).size()).toArray();
    long[] syncsLeft = trace.lanes().stream().mapToLong(it -> it.syncs().size()).toArray();
    backBounds.add(life(last).end());
    for (Cause at = new Cause(last.index(), life(last).end()); at != null; ) {
      LaneTrace lane = trace.lane(at.lane);
      Cause cause = lastHeldUp(lane, at.time, waitsLeft, syncsLeft);
      long start = cause == null ? life(lane).start() : cause.time;
      if (start < at.time) {
        backLanes.add(at.lane);
        backBounds.add(start);
      }
      at = cause;
    }
  }

  /** The lane that ends last; but a watchdog that polls after the work is done decided nothing. */
  private @Nullable LaneTrace lastLane() {
    List<LaneTrace> living =
        trace.lanes().stream()
            .filter(it -> it.life() != null && it.role() != LaneRole.ANNOTATIONS)
            .toList();
    Comparator<LaneTrace> byEnd = Comparator.comparingLong(it -> life(it).end());
    return living.stream()
        .filter(this::works)
        .max(byEnd)
        .or(() -> living.stream().max(byEnd))
        .orElse(null);
  }

  private boolean works(LaneTrace lane) {
    TimeWindow life = life(lane);
    return lane.role() == LaneRole.THREAD
        || trace.busy(lane).nanosBetween(life.start(), life.end())
            >= (life.end() - life.start()) / POLLING_RATIO;
  }

  private @Nullable Cause lastHeldUp(
      LaneTrace lane, long time, long[] waitsLeft, long[] syncsLeft) {
    int index = lane.index();
    Waits waits = analysis.waits(index);
    waitsLeft[index] = Math.min(waitsLeft[index], waits.firstEndingAfter(time));
    Wait wait = waitsLeft[index] == 0 ? null : waits.get(waitsLeft[index] - 1);
    syncsLeft[index] = Math.min(syncsLeft[index], lane.syncs().firstFrom(time + 1));
    while (syncsLeft[index] > 0
        && (wait == null || lane.syncs().time(syncsLeft[index] - 1) > wait.end())) {
      if (starter(lane, --syncsLeft[index]) instanceof Cause cause) {
        return cause;
      }
    }
    if (wait == null) {
      return null;
    }
    waitsLeft[index]--;
    return new Cause(wait.causeLane(), wait.end());
  }

  /** The lane that gave this one something to do, if this one had been idle since then. */
  private @Nullable Cause starter(LaneTrace lane, long row) {
    boolean starts =
        switch (lane.syncs().kind(row)) {
          case THREAD_BEGIN, TEAM_BEGIN, TASK_BEGIN, FLOW_IN -> true;
          default -> false;
        };
    long source = starts ? analysis.links().of(lane.index(), row) : EventId.NONE;
    if (source == EventId.NONE || EventId.lane(source) == lane.index()) {
      return null;
    }
    long given = Links.effectiveTime(trace.lane(EventId.lane(source)), EventId.row(source));
    long call = lane.syncs().call(row);
    boolean ownCall = call != Calls.NONE && lane.calls().start(call) >= given;
    long begun = ownCall ? lane.calls().start(call) : lane.syncs().time(row);
    // A new thread runs some code of its own before its first call.
    boolean idle = life(lane).start() >= given || trace.busy(lane).nanosBetween(given, begun) == 0;
    return idle ? new Cause(EventId.lane(source), given) : null;
  }

  private static TimeWindow life(LaneTrace lane) {
    return Objects.requireNonNull(lane.life());
  }
}
