package dev.optweave.source.program;

import dev.optweave.core.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The strongly connected components of a directed graph, by Kosaraju's two searches. */
final class Cycles {
  /**
   * Nodes that all reach each other.
   *
   * @param nodes at least two, in ascending order
   * @param shortest the edges of a shortest cycle through the first of them
   */
  record Tangle(List<Integer> nodes, List<Integer> shortest) {}

  private final IntList sources;
  private final IntList targets;
  private final Groups outgoing;
  private final int[] components;

  /** By node, the edge by which a search for a cycle came to it. */
  private final int[] arrivals;

  private Cycles(int nodes, IntList sources, IntList targets) {
    this.sources = sources;
    this.targets = targets;
    outgoing = new Groups(nodes, sources.size(), sources::get);
    components = new int[nodes];
    arrivals = new int[nodes];
    Arrays.fill(components, -1);
    Arrays.fill(arrivals, -1);
  }

  static List<Tangle> of(int nodes, IntList sources, IntList targets) {
    Cycles cycles = new Cycles(nodes, sources, targets);
    cycles.label();
    Groups members = new Groups(nodes, nodes, node -> cycles.components[node]);
    List<Tangle> tangles = new ArrayList<>();
    for (int root = 0; root < nodes; root++) {
      if (members.size(root) > 1) {
        tangles.add(
            new Tangle(members.of(root).boxed().toList(), cycles.shortest(members.get(root, 0))));
      }
    }
    return tangles;
  }

  private void label() {
    Groups incoming = new Groups(components.length, targets.size(), targets::get);
    IntList finished = postorder();
    IntList waiting = new IntList();
    while (!finished.isEmpty()) {
      int root = finished.removeLast();
      waiting.add(root);
      while (!waiting.isEmpty()) {
        int node = waiting.removeLast();
        if (components[node] < 0) {
          components[node] = root;
          incoming.of(node).map(sources::get).forEach(waiting::add);
        }
      }
    }
  }

  private IntList postorder() {
    IntList finished = new IntList();
    IntList path = new IntList();
    boolean[] seen = new boolean[components.length];
    int[] followed = new int[components.length];
    for (int start = 0; start < seen.length; start++) {
      if (!seen[start]) {
        seen[start] = true;
        path.add(start);
      }
      while (!path.isEmpty()) {
        int node = path.last();
        if (followed[node] == outgoing.size(node)) {
          finished.add(path.removeLast());
          continue;
        }
        int next = targets.get(outgoing.get(node, followed[node]++));
        if (!seen[next]) {
          seen[next] = true;
          path.add(next);
        }
      }
    }
    return finished;
  }

  private List<Integer> shortest(int start) {
    IntList queue = new IntList();
    queue.add(start);
    for (int i = 0; arrivals[start] < 0; i++) {
      int node = queue.get(i);
      for (int edge : outgoing.of(node).toArray()) {
        int next = targets.get(edge);
        if (next != node && components[next] == components[start] && arrivals[next] < 0) {
          arrivals[next] = edge;
          queue.add(next);
        }
      }
    }
    List<Integer> backwards = new ArrayList<>();
    int node = start;
    do {
      backwards.add(arrivals[node]);
      node = sources.get(arrivals[node]);
    } while (node != start);
    return backwards.reversed();
  }
}
