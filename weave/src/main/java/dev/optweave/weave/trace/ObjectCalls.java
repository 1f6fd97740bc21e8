package dev.optweave.weave.trace;

import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The calls that were made on each object, and what tells it from the others of its class. */
public final class ObjectCalls {
  private static final int ROW_BITS = 32;

  /** One object's calls on one lane at one depth. They are in order, and don't overlap. */
  public final class Series {
    private final int first;
    private final int end;

    private Series(int first, int end) {
      this.first = first;
      this.end = end;
    }

    public LaneTrace lane() {
      return trace.lane((int) (keys[first] >>> ROW_BITS) / Calls.MAX_DEPTH);
    }

    public int depth() {
      return (int) (keys[first] >>> ROW_BITS) % Calls.MAX_DEPTH;
    }

    /** The first that ends after a time, or {@link Calls#NONE}. */
    public long firstEndingAfter(long time) {
      Level level = lane().calls().level(depth());
      long key = keys[first] >>> ROW_BITS << ROW_BITS | level.firstEndingAfter(time);
      int at = firstAtLeast(key, first, end);
      return at == end ? Calls.NONE : Calls.id(depth(), Integer.toUnsignedLong((int) keys[at]));
    }
  }

  @FunctionalInterface
  private interface Visitor {
    void visit(int object, long key);
  }

  private final Trace trace;
  private final int[] firsts;
  private final int[] ordinals;

  /** Lane, depth and row, from the high bits down. Those of one object lie together, sorted. */
  private final long[] keys;

  ObjectCalls(Trace trace, TracedObjects objects) {
    this.trace = trace;
    List<TracedObject> all = objects.all();
    firsts = new int[all.size() + 1];
    visit(objects, (object, _) -> firsts[object + 1]++);
    Arrays.parallelPrefix(firsts, Integer::sum);
    keys = new long[firsts[all.size()]];
    int[] next = firsts.clone();
    visit(objects, (object, key) -> keys[next[object]++] = key);

    ordinals = new int[all.size()];
    Map<String, Integer> counts = new HashMap<>();
    Integer[] byStart = new Integer[all.size()];
    Arrays.setAll(byStart, object -> object);
    Arrays.sort(byStart, (a, b) -> Long.compare(all.get(a).start(), all.get(b).start()));
    for (int object : byStart) {
      ordinals[object] = counts.merge(all.get(object).className(), 1, Integer::sum);
    }
  }

  /** An object's place among those of its class, by their starts, from 1. */
  public int ordinal(int object) {
    return ordinals[object];
  }

  /** By lane, and then outermost first. */
  public List<Series> of(int object) {
    List<Series> series = new ArrayList<>();
    for (int first = firsts[object]; first < firsts[object + 1]; ) {
      int end =
          firstAtLeast(((keys[first] >>> ROW_BITS) + 1) << ROW_BITS, first, firsts[object + 1]);
      series.add(new Series(first, end));
      first = end;
    }
    return series;
  }

  private int firstAtLeast(long key, int first, int end) {
    int found = Arrays.binarySearch(keys, first, end, key);
    return found >= 0 ? found : -found - 1;
  }

  private void visit(TracedObjects objects, Visitor visitor) {
    for (LaneTrace lane : objects.all().isEmpty() ? List.<LaneTrace>of() : trace.lanes()) {
      for (int depth = 0; depth < lane.calls().depth(); depth++) {
        long level = ((long) lane.index() * Calls.MAX_DEPTH + depth) << ROW_BITS;
        for (long row = 0; row < lane.calls().level(depth).size(); row++) {
          int object = objects.of(lane.index(), Calls.id(depth, row));
          if (object >= 0) {
            visitor.visit(object, level | row);
          }
        }
      }
    }
  }
}
