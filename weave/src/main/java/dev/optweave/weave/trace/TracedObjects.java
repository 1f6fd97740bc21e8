package dev.optweave.weave.trace;

import dev.optweave.core.Interned;
import dev.optweave.core.Lane;
import dev.optweave.core.Parallel;
import dev.optweave.trace.Calls;
import dev.optweave.trace.Intervals;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.column.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The objects that a trace's methods were called on. Each has a number, its place in the list. */
public final class TracedObjects {
  /**
   * What one object did in a slice.
   *
   * @param busyNanos in its methods and what they called, summed over threads
   * @param blockedNanos in those too, but idle
   */
  public record Use(int object, long calls, long busyNanos, long blockedNanos) {}

  private static final class Sums {
    long calls;
    long active;
    long busy;
  }

  private final Trace trace;
  private final List<TracedObject> all = new ArrayList<>();
  private final Map<Integer, List<Column>> owners = new HashMap<>();
  private final int[] firstNumbers;

  TracedObjects(Trace trace, IntFunction<CodePlace> definitions) {
    this.trace = trace;
    firstNumbers = new int[trace.lanes().size()];
    @Nullable Method[] methods = new Method[trace.regions().size()];
    int[] classes = new int[methods.length];
    Interned<String> classNames = new Interned<>();
    for (int region = 0; region < methods.length; region++) {
      if (trace.regions().get(region).kind() == RegionKind.FUNCTION
          && Method.of(definitions.apply(region)) instanceof Method method) {
        methods[region] = method;
        classes[region] = classNames.intern(method.className());
      }
    }
    List<List<LaneTrace>> processes = classNames.list().isEmpty() ? List.of() : trace.processes();
    for (ObjectFinder found :
        Parallel.map(
            processes.size(),
            i -> new ObjectFinder(processes.get(i), methods, classes, trace.store()))) {
      found.owners.keySet().forEach(lane -> firstNumbers[lane] = all.size());
      owners.putAll(found.owners);
      all.addAll(found.objects);
    }
  }

  /** By process, and then by their starts. */
  public List<TracedObject> all() {
    return all;
  }

  /** The number of the object that a call was made on, or -1. */
  public int of(int lane, long call) {
    List<Column> levels = owners.get(lane);
    return levels == null
        ? -1
        : number(lane, levels.get(Calls.depthOf(call)).get(Calls.rowOf(call)));
  }

  /** Those that have calls in a slice, by their numbers. */
  public List<Use> uses(Slice slice) {
    @Nullable Sums[] sums = new Sums[all.size()];
    // The lanes of one process share objects, and those of different ones don't.
    List<List<LaneTrace>> processes = Slice.group(slice.lanes(), Lane::processKey);
    Parallel.forEach(
        processes.size(), i -> processes.get(i).forEach(lane -> add(lane, slice, sums)));
    List<Use> uses = new ArrayList<>();
    for (int object = 0; object < sums.length; object++) {
      if (sums[object] instanceof Sums it) {
        uses.add(new Use(object, it.calls, it.busy, it.active - it.busy));
      }
    }
    return uses;
  }

  private int number(int lane, long owner) {
    return owner == 0 ? -1 : firstNumbers[lane] + (int) (owner / 2) - 1;
  }

  private void add(LaneTrace lane, Slice slice, @Nullable Sums[] byObject) {
    List<Column> levels = owners.getOrDefault(lane.index(), List.of());
    for (int depth = 0; depth < levels.size(); depth++) {
      Intervals busy = trace.busy(lane);
      Level level = lane.calls().level(depth);
      long limit = level.limit(slice.window());
      for (long row = level.first(slice.window()); row < limit; row++) {
        long owner = levels.get(depth).get(row);
        if (owner != 0) {
          int object = number(lane.index(), owner);
          Sums sums = byObject[object] instanceof Sums known ? known : new Sums();
          byObject[object] = sums;
          sums.calls++;
          if (owner % 2 == 0) {
            long start = Math.max(level.start(row), slice.window().start());
            long nanos = slice.overlap(start, level.end(row));
            sums.active += nanos;
            sums.busy += busy.nanosBetween(start, start + nanos);
          }
        }
      }
    }
  }
}
