package dev.optweave.weave.trace;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Tells apart the objects of one process, going through its method calls in the order of time. An
 * address holds a new object after a destructor, and at a constructor. A call within a call on the
 * same address is on the same object: it is of a base class, or of the first member.
 */
final class ObjectFinder {
  /** A place in one level of one lane. */
  private static final class Reader {
    final LaneTrace lane;
    final int depth;
    final Level level;
    final Column.Builder owners;
    final Deque<Open> open;
    long row = -1;
    long start;

    Reader(LaneTrace lane, int depth, Column.Builder owners, Deque<Open> open) {
      this.lane = lane;
      this.depth = depth;
      this.level = lane.calls().level(depth);
      this.owners = owners;
      this.open = open;
    }
  }

  private record Open(int depth, long end, long address, int object) {}

  final List<TracedObject> objects = new ArrayList<>();

  /** By lane and depth, for each call: 0, or twice its object's number from 1, plus 1 if nested. */
  final Map<Integer, List<Column>> owners = new HashMap<>();

  private final @Nullable Method[] methods;
  private final int[] classes;
  private final PairIndex places = new PairIndex();
  private final IntList objectsByPlace = new IntList();

  /** The methods and their classes' numbers are by region. */
  ObjectFinder(List<LaneTrace> process, @Nullable Method[] methods, int[] classes, Store store) {
    this.methods = methods;
    this.classes = classes;
    List<Reader> readers = new ArrayList<>();
    for (LaneTrace lane : process) {
      Deque<Open> open = new ArrayDeque<>();
      for (int depth = 0; depth < lane.calls().depth(); depth++) {
        readers.add(new Reader(lane, depth, store.column(), open));
      }
    }
    PriorityQueue<Reader> queue =
        new PriorityQueue<>(
            (a, b) -> a.start != b.start ? Long.compare(a.start, b.start) : a.depth - b.depth);
    readers.stream().filter(this::advance).forEach(queue::add);
    for (Reader next = queue.poll(); next != null; next = queue.poll()) {
      take(next);
      if (advance(next)) {
        queue.add(next);
      }
    }
    for (Reader reader : readers) {
      owners
          .computeIfAbsent(reader.lane.index(), _ -> new ArrayList<>())
          .add(reader.owners.build(reader.level.size()));
    }
  }

  private boolean advance(Reader reader) {
    Level level = reader.level;
    while (++reader.row < level.size()) {
      if (methods[level.region(reader.row)] instanceof Method method
          && level.argument(reader.row, method.argument()) != 0) {
        reader.start = level.start(reader.row);
        return true;
      }
    }
    return false;
  }

  private void take(Reader at) {
    int region = at.level.region(at.row);
    Method method = Objects.requireNonNull(methods[region]);
    long address = at.level.argument(at.row, method.argument());
    long end = at.level.end(at.row);
    int place = places.intern(classes[region], address);
    if (place == objectsByPlace.size()) {
      objectsByPlace.add(-1);
    }
    int enclosing = enclosing(at, address);
    int object = enclosing >= 0 ? enclosing : objectsByPlace.get(place);
    boolean constructs = method.role() == Method.Role.CONSTRUCTOR;
    if (enclosing < 0 && (object < 0 || constructs || objects.get(object).isDestroyed())) {
      object = objects.size();
      long call = Calls.id(at.depth, at.row);
      objects.add(
          new TracedObject(
              method.className(), address, at.lane.index(), call, at.start, constructs));
    }
    objectsByPlace.set(place, object);
    objects.get(object).used(end, enclosing < 0 && method.role() == Method.Role.DESTRUCTOR);
    at.owners.put(at.row, 2 * (object + 1L) + (enclosing < 0 ? 0 : 1));
    at.open.push(new Open(at.depth, end, address, object));
  }

  /** The object at this address of a call that is still open on the lane, or -1. */
  private static int enclosing(Reader at, long address) {
    while (!at.open.isEmpty()
        && (at.open.element().depth >= at.depth || at.open.element().end <= at.start)) {
      at.open.pop();
    }
    for (Open outer : at.open) {
      if (outer.address == address) {
        return outer.object;
      }
    }
    return -1;
  }
}
