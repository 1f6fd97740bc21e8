package dev.optweave.weave.cost;

import dev.optweave.core.Interned;
import dev.optweave.profile.Call;
import dev.optweave.profile.Frames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A call graph as callgrind records it: no stacks, but what each call site cost in all. */
final class RecordedCalls {
  private record Node(int file, @Nullable String function, String context) {}

  final StackCosts self;
  final List<Call> all;
  final Cost whole;
  private final Frames frames;
  private final int nodes;

  // By frame.
  private final int[] nodeOf;
  private final boolean[] isReentry;
  private final boolean[] isInRecursive;

  RecordedCalls(Frames frames, StackCosts self, List<Call> all, Cost whole) {
    this.frames = frames;
    this.self = self;
    this.all = all;
    this.whole = whole;
    nodeOf = new int[frames.size()];
    isReentry = new boolean[frames.size()];
    isInRecursive = new boolean[frames.size()];
    Interned<Node> interned = new Interned<>();
    Set<Node> recursive = new HashSet<>();
    for (int frame = 0; frame < frames.size(); frame++) {
      Frames.Name name = frames.name(frame);
      String function = name == null ? null : name.function();
      nodeOf[frame] =
          interned.intern(
              new Node(frames.file(frame), function, name == null ? "" : name.context()));
      isReentry[frame] = name != null && name.isReentry();
      if (isReentry[frame]) {
        recursive.add(new Node(frames.file(frame), function, ""));
      }
    }
    List<Node> list = interned.list();
    nodes = list.size();
    for (int frame = 0; frame < frames.size(); frame++) {
      Node node = list.get(nodeOf[frame]);
      isInRecursive[frame] = recursive.contains(new Node(node.file, node.function, ""));
    }
  }

  /** The number of functions, of which each level of a recursive one is another. */
  int nodes() {
    return nodes;
  }

  /** Whether a frame is the simulator's, and not that of a sample. */
  boolean isInGraph(int frame) {
    return frames.kind(frame) == Frames.Kind.NAMED;
  }

  int nodeOf(int frame) {
    return nodeOf[frame];
  }

  /**
   * Raises totals, which hold the self costs, by what was called. Adding all calls would count a
   * recursion once for each level. So a total is the greater of two sums that don't: all that the
   * outermost activations cost, which is exact for a function; and all levels without their calls
   * of recursive functions.
   */
  void addTotals(Tally<?> tally) {
    Map<Integer, long[]> outermost = new HashMap<>();
    Map<Integer, long[]> called = new HashMap<>();
    int events = self.events();
    for (int stack = 0; stack < self.size(); stack++) {
      for (int key : tally.keys(self.frame(stack))) {
        if (key != Tally.NONE && !isReentry[self.frame(stack)]) {
          long[] sums = outermost.computeIfAbsent(key, _ -> new long[events]);
          for (int event = 0; event < events; event++) {
            sums[event] += self.weight(stack, event);
          }
        }
      }
    }
    for (Call call : all) {
      for (int key : tally.keys(call.caller())) {
        if (key == Tally.NONE) {
          continue;
        }
        boolean staysInside = has(tally.keys(call.callee()), key);
        if (!isReentry[call.caller()] && (!staysInside || isReentry[call.callee()])) {
          add(call, outermost.computeIfAbsent(key, _ -> new long[events]));
        }
        long[] sums = called.computeIfAbsent(key, _ -> new long[events]);
        if (!staysInside && !isInRecursive[call.callee()]) {
          add(call, sums);
        }
      }
    }
    called.forEach((key, sums) -> raise(tally.cost(key), sums, outermost.get(key)));
  }

  private void raise(Cost cost, long[] called, long @Nullable [] outermost) {
    for (int event = 0; event < called.length; event++) {
      long own = cost.total(event);
      long total = Math.max(own + called[event], outermost == null ? 0 : outermost[event]);
      long more = Math.max(0, Math.min(total, whole.self(event)) - own);
      cost.addTotal(event, more, more);
    }
  }

  private static void add(Call call, long[] sums) {
    for (int event = 0; event < sums.length; event++) {
      sums[event] += call.weight(event);
    }
  }

  private static boolean has(int[] keys, int wanted) {
    for (int key : keys) {
      if (key == wanted) {
        return true;
      }
    }
    return false;
  }
}
