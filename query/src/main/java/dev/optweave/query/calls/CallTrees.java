package dev.optweave.query.calls;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.calls.CallNode.CallBranch;
import dev.optweave.query.calls.CallNode.CallKind;
import dev.optweave.query.calls.CallNode.CallSide;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.CodeModule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Unrolls the call graph into a tree of callers and one of callees, as far as they are opened. */
final class CallTrees {
  static final int FIRST_PAGE = 10;
  static final int MOST_NODES = 400;

  /** A routine on its path from the centre. */
  private record Step(String key, Routine routine, CallSide side, @Nullable Step before) {
    boolean isRecursive() {
      // Templates inline one another under one name, but such a chain ends.
      boolean hasOwnCode = routine.identity.kind() != CallKind.INLINED;
      for (Step step = before; hasOwnCode && step != null; step = step.before) {
        if (step.routine.id().equals(routine.id())) {
          return true;
        }
      }
      return false;
    }
  }

  private final CodeModule code;
  private final Map<String, Integer> limits;
  private final List<CallNode> nodes = new ArrayList<>();
  private final Queue<Step> waiting = new ArrayDeque<>();

  /** Takes, by a node's key, how many of its neighbours to show. */
  CallTrees(CodeModule code, Map<String, Integer> limits) {
    this.code = code;
    this.limits = limits;
  }

  /** Adds a node below those already in the centre. All of them come before the trees. */
  void addToCentre(Routine routine) {
    String parent = nodes.isEmpty() ? null : nodes.getLast().key();
    Step step =
        new Step(
            "centre " + routine.scopes().findFirst().orElseThrow().scope(),
            routine,
            CallSide.CENTRE,
            null);
    nodes.add(node(step, parent, CallBranch.NONE));
  }

  /** Starts the tree of one side, whose root has the given key but is no node. */
  CallBranch addTree(String key, Routine root, CallSide side, List<Routine> neighbours) {
    return open(new Step(key, root, side, null), neighbours, limits.getOrDefault(key, FIRST_PAGE));
  }

  /** Breadth first, so each node comes after its parent. */
  List<CallNode> finish() {
    for (Step step = waiting.poll(); step != null; step = waiting.poll()) {
      int limit = limits.getOrDefault(step.key, 0);
      CallBranch branch;
      if (step.isRecursive()) {
        branch = CallBranch.NONE;
      } else if (limit > 0) {
        branch = open(step, Neighbours.of(code, step.routine, step.side, null), limit);
      } else {
        branch = new CallBranch(Neighbours.exist(code, step.routine, step.side), 0, 0);
      }
      nodes.add(node(step, step.before == null ? null : step.before.key, branch));
    }
    return nodes;
  }

  private CallBranch open(Step step, List<Routine> neighbours, int limit) {
    // The first tree leaves the second its first page.
    int kept = step.before == null && step.side == CallSide.CALLERS ? FIRST_PAGE : 1;
    int room = Math.max(0, MOST_NODES - nodes.size() - waiting.size() - kept);
    // A last neighbour takes no more room than the offer to show it.
    int wanted = limit == neighbours.size() - 1 ? limit + 1 : limit;
    int shown = Math.clamp(wanted, 0, Math.min(neighbours.size(), room));
    for (Routine next : neighbours.subList(0, shown)) {
      String key = step.key + "/" + next.id() + ":" + next.identity.link().ordinal();
      waiting.add(new Step(key, next, step.side, step));
    }
    return new CallBranch(!neighbours.isEmpty(), shown, neighbours.size() - shown);
  }

  private CallNode node(Step step, @Nullable String parent, CallBranch branch) {
    Routine routine = step.routine;
    Function host = step.side == CallSide.CALLERS ? routine.host() : null;
    return new CallNode(
        step.key,
        parent,
        step.side,
        routine.identity.kind(),
        Name.of(routine.name()),
        host == null ? null : Name.of(code.names().of(host)),
        Place.of(code, routine.declared()),
        routine.identity.link(),
        routine.count,
        routine.tailCalls(),
        routine.selected,
        step.isRecursive(),
        branch,
        routine.focus());
  }
}
