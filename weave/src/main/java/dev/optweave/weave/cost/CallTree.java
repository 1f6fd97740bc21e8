package dev.optweave.weave.cost;

import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Costs by call path, in which inlined calls and loops are frames like functions. */
public final class CallTree {
  /** A path from a root. Its children come in no particular order. */
  public interface Node {
    /** Null for the root, which holds all. */
    @Nullable CallFrame frame();

    /**
     * Top-down, that of the path. Bottom-up, the part of the first frame's self and total that came
     * through the callers on the path.
     */
    Cost cost();

    List<? extends Node> children();

    /** The child whose frame has this id. */
    default @Nullable Node child(int frameId) {
      for (Node child : children()) {
        if (child.frame() instanceof CallFrame frame && frame.id() == frameId) {
          return child;
        }
      }
      return null;
    }
  }

  private static final class Callee implements Node {
    final @Nullable Callee caller;
    final @Nullable CallFrame frame;
    final Cost cost;
    final List<Callee> children = new ArrayList<>(1);

    Callee(@Nullable Callee caller, @Nullable CallFrame frame, int events) {
      this.caller = caller;
      this.frame = frame;
      cost = new Cost(events);
    }

    @Override
    public @Nullable CallFrame frame() {
      return frame;
    }

    @Override
    public Cost cost() {
      return cost;
    }

    @Override
    public List<Callee> children() {
      return children;
    }
  }

  /** A cost, and how far up its path has been followed. */
  private record Trail(Cost cost, Callee at) {}

  private static final class Caller implements Node {
    final @Nullable CallFrame frame;
    final Cost cost;
    final List<Trail> trails;
    final Lazy<List<Caller>> children;

    Caller(@Nullable CallFrame frame, Cost cost, List<Trail> trails) {
      this.frame = frame;
      this.cost = cost;
      this.trails = trails;
      children = new Lazy<>(this::group);
    }

    private List<Caller> group() {
      Map<CallFrame, Caller> byFrame = new LinkedHashMap<>();
      for (Trail trail : trails) {
        Callee next = frame == null ? trail.at : trail.at.caller;
        if (next != null && next.frame != null) {
          Caller child =
              byFrame.computeIfAbsent(
                  next.frame.merged(),
                  it -> new Caller(it, new Cost(cost.events()), new ArrayList<>()));
          child.cost.add(trail.cost);
          child.trails.add(new Trail(trail.cost, next));
        }
      }
      return List.copyOf(byFrame.values());
    }

    @Override
    public @Nullable CallFrame frame() {
      return frame;
    }

    @Override
    public Cost cost() {
      return cost;
    }

    @Override
    public List<Caller> children() {
      return children.get();
    }
  }

  private record Edge(Callee caller, CallFrame frame) {}

  private final Callee root;
  private final Lazy<Node> bottomUp = new Lazy<>(this::invert);

  /** Each frame of the profile stands for a chain of call frames, the outermost first. */
  CallTree(StackCosts stacks, IntFunction<List<CallFrame>> chainOf) {
    root = new Callee(null, null, stacks.events());
    Map<Edge, Callee> edges = new HashMap<>();
    Callee[] ends = new Callee[stacks.size()];
    for (int stack = 0; stack < stacks.size(); stack++) {
      Callee at = stacks.caller(stack) < 0 ? root : ends[stacks.caller(stack)];
      if (stacks.caller(stack) < 0) {
        stacks.addTotal(stack, root.cost);
      }
      for (CallFrame frame : chainOf.apply(stacks.frame(stack))) {
        at = edges.computeIfAbsent(new Edge(at, frame), this::addChild);
        stacks.addTotal(stack, at.cost);
      }
      stacks.addSelf(stack, at.cost);
      ends[stack] = at;
    }
  }

  /** Its root's children are the outermost frames. */
  public Node topDown() {
    return root;
  }

  /**
   * Its root's children are all frames, with the inlined copies of a function merged, and theirs
   * the callers. A sample of a recursive frame follows the innermost call.
   */
  public Node bottomUp() {
    return bottomUp.get();
  }

  private Callee addChild(Edge edge) {
    Callee child = new Callee(edge.caller, edge.frame, root.cost.events());
    edge.caller.children.add(child);
    return child;
  }

  private Node invert() {
    List<Trail> trails = new ArrayList<>();
    Map<CallFrame, Deque<Cost>> open = new HashMap<>();
    IntList nextChild = new IntList();
    nextChild.add(0);
    for (Callee at = root; at != null; ) {
      int next = nextChild.removeLast();
      if (next < at.children.size()) {
        nextChild.add(next + 1);
        nextChild.add(0);
        at = at.children.get(next);
        Deque<Cost> around = occurrences(open, at);
        Cost own = at.cost.copy();
        if (!around.isEmpty()) {
          around.getLast().subtractTotal(own);
        }
        around.addLast(own);
        trails.add(new Trail(own, at));
      } else {
        occurrences(open, at).pollLast();
        at = at.caller;
      }
    }
    trails.removeIf(trail -> trail.cost.isZero());
    return new Caller(null, root.cost, trails);
  }

  private static Deque<Cost> occurrences(Map<CallFrame, Deque<Cost>> open, Callee node) {
    return node.frame == null
        ? new ArrayDeque<>()
        : open.computeIfAbsent(node.frame.merged(), _ -> new ArrayDeque<>());
  }
}
