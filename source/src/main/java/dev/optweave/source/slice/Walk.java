package dev.optweave.source.slice;

import dev.optweave.source.slice.Dependences.Site;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Follows dependences from some vertices. It first goes up into callers and over calls, and then
 * down into callees but never up again, so that it enters no call that its values don't come by.
 */
final class Walk {
  private record Vertex(Dependences function, int index) {}

  private final Region region;
  private final Direction direction;
  private final Map<Dependences, BitSet> reached = new LinkedHashMap<>();
  private final Set<Integer> globals = new LinkedHashSet<>();
  private final Deque<Vertex> waiting = new ArrayDeque<>();

  /** By global, the ports of roots at which the walk goes on from it. */
  private final Map<Integer, List<Vertex>> rootPorts = new HashMap<>();

  Walk(Region region, Direction direction) {
    this.region = region;
    this.direction = direction;
    for (Dependences function : region.all()) {
      boolean isRoot = region.isRoot(function);
      for (int port = 1; isRoot && port < function.ports.size(); port++) {
        int variable = function.ports.get(port).variable();
        if (!leavesUpward(function, port) && carries(function, port)) {
          rootPorts
              .computeIfAbsent(variable, _ -> new ArrayList<>())
              .add(new Vertex(function, port));
        }
      }
    }
  }

  void start(Dependences function, int vertex) {
    BitSet seen = reached.computeIfAbsent(function, _ -> new BitSet());
    if (!seen.get(vertex)) {
      seen.set(vertex);
      waiting.add(new Vertex(function, vertex));
    }
  }

  /** Roots may run in any order, so what one leaves in a global, another may find there. */
  void startAtGlobal(int variable) {
    if (globals.add(variable)) {
      rootPorts.forEach(
          (other, ports) -> {
            if (other == variable || other == Location.GLOBALS || variable == Location.GLOBALS) {
              ports.forEach(it -> start(it.function, it.index));
            }
          });
    }
  }

  void run() {
    while (waiting.poll() instanceof Vertex(Dependences function, int vertex)) {
      function.forEachNext(vertex, direction, next -> start(function, next));
      if (vertex < function.ports.size() && leavesUpward(function, vertex)) {
        function.callers.forEach(site -> start(site.caller(), site.first() + vertex));
        if (region.isRoot(function) && carries(function, vertex)) {
          startAtGlobal(function.ports.get(vertex).variable());
        }
      }
    }
    reached.forEach(
        (function, seen) -> seen.stream().forEach(it -> waiting.add(new Vertex(function, it))));
    while (waiting.poll() instanceof Vertex(Dependences function, int vertex)) {
      function.forEachNext(vertex, direction, next -> start(function, next));
      if (function.siteOf.get(vertex) instanceof Site(_, Dependences callee, int first)
          && !leavesUpward(callee, vertex - first)) {
        start(callee, vertex - first);
      }
    }
  }

  Map<Dependences, BitSet> reached() {
    return reached;
  }

  /** The globals whose value between the runs of roots, or whose first value, it came to. */
  Set<Integer> globals() {
    return globals;
  }

  private boolean leavesUpward(Dependences function, int port) {
    return (port < function.firstOut) == (direction == Direction.BACKWARD);
  }

  /** Whether a root's port is a global that outlasts it. Nothing runs after {@code main}. */
  private boolean carries(Dependences root, int port) {
    int variable = root.ports.get(port).variable();
    return region.isGlobal(variable)
        && variable != Location.THROWN
        && (port < root.firstOut || !root.flow.tree.name(root.flow.function).equals("main"));
  }
}
