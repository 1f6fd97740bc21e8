package dev.optweave.core.graph;

import dev.optweave.core.IntList;
import java.util.Arrays;

/**
 * A depth-first search from some node. Nodes that it doesn't reach start further trees, so that
 * dead code has loops too.
 */
final class DepthFirst {
  /** The nodes in preorder. */
  final int[] order;

  /** Each node's place in that order. */
  final int[] number;

  /** Each node's parent, or -1 for a root. */
  final int[] parent;

  final int[] root;

  /** The nodes in postorder. */
  final int[] finished;

  /** The number after that of each node's last descendant. */
  private final int[] endNumber;

  private boolean cyclic;

  DepthFirst(Graph graph, int first) {
    int nodes = graph.nodes();
    order = new int[nodes];
    number = new int[nodes];
    parent = new int[nodes];
    root = new int[nodes];
    finished = new int[nodes];
    endNumber = new int[nodes];
    Arrays.fill(number, -1);
    int entered = 0;
    int left = 0;
    IntList nextEdges = new IntList();
    for (int i = 0; i < nodes; i++) {
      int start = (first + i) % nodes;
      if (number[start] >= 0) {
        continue;
      }
      enter(start, -1, entered++);
      nextEdges.add(graph.firstEdge(start));
      for (int node = start; node >= 0; ) {
        int edge = nextEdges.removeLast();
        if (edge == graph.endEdge(node)) {
          endNumber[node] = entered;
          finished[left++] = node;
          node = parent[node];
          continue;
        }
        nextEdges.add(edge + 1);
        int target = graph.target(edge);
        if (number[target] < 0) {
          enter(target, node, entered++);
          nextEdges.add(graph.firstEdge(target));
          node = target;
        } else if (endNumber[target] == 0) {
          cyclic = true;
        }
      }
    }
  }

  private void enter(int node, int from, int count) {
    order[count] = node;
    number[node] = count;
    parent[node] = from;
    root[node] = from < 0 ? node : root[from];
  }

  boolean foundCycle() {
    return cyclic;
  }

  /** A node counts as its own ancestor. */
  boolean isAncestor(int ancestor, int node) {
    return number[ancestor] <= number[node] && number[node] < endNumber[ancestor];
  }
}
