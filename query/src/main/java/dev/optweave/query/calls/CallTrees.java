package dev.optweave.query.calls;

import dev.optweave.query.calls.CallGraphQuery.CallOpening;
import dev.optweave.query.calls.CallNode.CallBranch;
import dev.optweave.query.calls.CallNode.CallSide;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Unrolls a graph into a tree of callers and one of callees, as far as they are opened. */
final class CallTrees<V> {
  private static final int FIRST_PAGE = 10;
  static final int MOST_NODES = 400;

  /** A vertex on its path from the centre. */
  private record Step<V>(String key, V vertex, CallSide side, @Nullable Step<V> before) {}

  private final Walk<V> walk;
  private final Map<String, Integer> limits = new HashMap<>();
  private final List<CallNode> nodes = new ArrayList<>();
  private final Queue<Step<V>> waiting = new ArrayDeque<>();

  CallTrees(Walk<V> walk, List<CallOpening> opened) {
    this.walk = walk;
    opened.forEach(opening -> limits.put(opening.key(), opening.limit()));
  }

  /** How many neighbours of a node were asked for. */
  int limit(String key, int usual) {
    return limits.getOrDefault(key, usual);
  }

  boolean isFull() {
    return nodes.size() >= MOST_NODES - FIRST_PAGE;
  }

  /** Adds a node below those already in the centre. All of them come before the trees. */
  void addToCentre(String key, V vertex) {
    String parent = nodes.isEmpty() ? null : nodes.getLast().key();
    nodes.add(node(new Step<>(key, vertex, CallSide.CENTRE, null), parent, CallBranch.NONE));
  }

  /** Starts the tree of one side, whose root has the given key but is no node. */
  CallBranch addTree(String key, V root, CallSide side, List<V> neighbours) {
    return open(new Step<>(key, root, side, null), neighbours, limit(key, FIRST_PAGE));
  }

  /** Breadth first, so each node comes after its parent. */
  List<CallNode> finish() {
    for (Step<V> step = waiting.poll(); step != null; step = waiting.poll()) {
      int limit = limit(step.key, 0);
      CallBranch branch;
      if (isRecursive(step)) {
        branch = CallBranch.NONE;
      } else if (limit > 0) {
        branch = open(step, walk.neighbours(step.vertex, step.side), limit);
      } else {
        branch = new CallBranch(walk.hasNeighbours(step.vertex, step.side), 0, 0);
      }
      nodes.add(node(step, step.before == null ? null : step.before.key, branch));
    }
    return nodes;
  }

  private CallBranch open(Step<V> step, List<V> neighbours, int limit) {
    // The first tree leaves the second its first page.
    int kept = step.before == null && step.side == CallSide.CALLERS ? FIRST_PAGE : 1;
    int room = Math.max(0, MOST_NODES - nodes.size() - waiting.size() - kept);
    // A last neighbour takes no more room than the offer to show it.
    int wanted = limit == neighbours.size() - 1 ? limit + 1 : limit;
    int shown = Math.clamp(wanted, 0, Math.min(neighbours.size(), room));
    for (V next : neighbours.subList(0, shown)) {
      String key = step.key + "/" + walk.id(next) + ":" + walk.link(next).ordinal();
      waiting.add(new Step<>(key, next, step.side, step));
    }
    return new CallBranch(!neighbours.isEmpty(), shown, neighbours.size() - shown);
  }

  private CallNode node(Step<V> step, @Nullable String parent, CallBranch branch) {
    return walk.node(
        step.vertex, new Walk.Standing(step.key, parent, step.side, isRecursive(step), branch));
  }

  private boolean isRecursive(Step<V> last) {
    for (Step<V> step = last.before;
        walk.canRecur(last.vertex) && step != null;
        step = step.before) {
      if (walk.id(step.vertex).equals(walk.id(last.vertex))) {
        return true;
      }
    }
    return false;
  }
}
