package dev.optweave.query.objects;

import dev.optweave.core.Interned;
import dev.optweave.query.lanes.TraceEvent;
import dev.optweave.query.lanes.Viewport;
import dev.optweave.trace.Calls;
import dev.optweave.trace.Intervals;
import dev.optweave.trace.LaneTrace;
import dev.optweave.weave.trace.ObjectCalls;
import dev.optweave.weave.trace.TracedObject;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what objects did into pixels, at a cost that those decide and not the calls. */
public final class ObjectDrawing {
  /**
   * Columns in which one method ran on an object.
   *
   * @param look its place among the answer's
   * @param call the first of the calls that it stands for
   */
  public record MethodBox(int left, int right, int look, boolean blocked, TraceEvent call) {}

  private record Column(TraceEvent call, int region, boolean blocked, boolean isNarrow) {
    boolean continues(@Nullable Column next) {
      return next != null
          && region == next.region
          && blocked == next.blocked
          && (call.equals(next.call) || (isNarrow && next.isNarrow));
    }
  }

  private static final int NARROW_PIXELS = 3;

  final Interned<Integer> regions = new Interned<>();
  private final TracedRun run;
  private final Viewport viewport;

  ObjectDrawing(TracedRun run, Viewport viewport) {
    this.run = run;
    this.viewport = viewport;
  }

  /** Each column shows the outermost of the object's calls there, and a busy one if it can. */
  List<MethodBox> boxes(int object) {
    @Nullable Column[] columns = new Column[viewport.width() + 1];
    run.objectCalls().of(object).forEach(series -> fill(columns, series));
    List<MethodBox> boxes = new ArrayList<>();
    for (int left = 0, right = 1; left < viewport.width(); left = right++) {
      if (columns[left] instanceof Column first) {
        while (first.continues(columns[right])) {
          right++;
        }
        boxes.add(
            new MethodBox(left, right, regions.intern(first.region), first.blocked, first.call));
      }
    }
    return boxes;
  }

  /** For each column, how many of some objects live in it. */
  List<Integer> alive(List<TracedObject> objects) {
    int[] changes = new int[viewport.width() + 2];
    for (TracedObject object : objects) {
      if (object.end() >= viewport.start() && object.start() < viewport.end()) {
        int left = viewport.x(object.start());
        changes[left]++;
        changes[Math.max(left + 1, viewport.x(object.end()))]--;
      }
    }
    Arrays.parallelPrefix(changes, Integer::sum);
    return Arrays.stream(changes, 0, viewport.width()).boxed().toList();
  }

  private void fill(@Nullable Column[] columns, ObjectCalls.Series series) {
    LaneTrace lane = series.lane();
    Calls calls = lane.calls();
    Intervals busy = run.trace().busy(lane);
    for (int x = 0; x < viewport.width(); ) {
      long call = series.firstEndingAfter(viewport.time(x));
      if (call == Calls.NONE || calls.start(call) >= viewport.end()) {
        return;
      }
      long start = calls.start(call);
      long end = calls.end(call);
      // A call whose end only reaches into this column has been drawn up to it.
      if (viewport.x(start) < x && viewport.x(end) <= x) {
        call = series.firstEndingAfter(end);
        if (call == Calls.NONE || calls.start(call) >= viewport.end()) {
          return;
        }
        start = calls.start(call);
        end = calls.end(call);
      }
      int left = Math.max(x, viewport.x(start));
      int right = Math.min(viewport.width(), Math.max(left + 1, viewport.x(end)));
      TraceEvent event = TraceEvent.call(lane.index(), call);
      for (x = left; x < right; x++) {
        long from = Math.max(start, viewport.time(x));
        long to = Math.min(end, Math.max(from + 1, viewport.time(x + 1)));
        boolean blocked = 2 * busy.nanosBetween(from, to) < to - from;
        if (!(columns[x] instanceof Column known) || (known.blocked && !blocked)) {
          columns[x] = new Column(event, calls.region(call), blocked, right - left < NARROW_PIXELS);
        }
      }
    }
  }
}
