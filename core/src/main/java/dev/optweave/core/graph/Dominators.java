package dev.optweave.core.graph;

import dev.optweave.core.IntList;
import java.util.Arrays;

/** Which nodes lie on every path from a root to a node (Lengauer and Tarjan's simple method). */
final class Dominators {
  private final int[] semi;
  private final int[] ancestor;
  private final int[] best;
  private final int[] immediate;
  private final IntList path = new IntList();

  // A node dominates those whose place in the dominator tree's preorder lies in its span.
  private final int[] place;
  private final int[] span;

  /** Edges from one tree of the search into another are ignored: dead code spoils nothing. */
  Dominators(DepthFirst search, Graph predecessors) {
    int nodes = predecessors.nodes();
    semi = search.number.clone();
    ancestor = filled(nodes);
    best = new int[nodes];
    Arrays.setAll(best, node -> node);
    immediate = immediateDominators(search, predecessors);

    span = new int[nodes];
    for (int i = nodes - 1; i >= 0; i--) {
      int node = search.order[i];
      span[node]++;
      if (immediate[node] >= 0) {
        span[immediate[node]] += span[node];
      }
    }
    place = new int[nodes];
    int[] nextChildPlace = new int[nodes];
    for (int node : search.order) {
      int above = immediate[node];
      if (above < 0) {
        place[node] = search.number[node];
      } else {
        place[node] = nextChildPlace[above];
        nextChildPlace[above] += span[node];
      }
      nextChildPlace[node] = place[node] + 1;
    }
  }

  int immediate(int node) {
    return immediate[node];
  }

  boolean dominates(int dominator, int node) {
    return place[dominator] <= place[node] && place[node] < place[dominator] + span[dominator];
  }

  private int[] immediateDominators(DepthFirst search, Graph predecessors) {
    int nodes = predecessors.nodes();
    int[] immediate = filled(nodes);
    int[] bucket = filled(nodes);
    int[] nextInBucket = new int[nodes];
    for (int i = nodes - 1; i >= 0; i--) {
      int node = search.order[i];
      int parent = search.parent[node];
      if (parent < 0) {
        continue;
      }
      for (int edge = predecessors.firstEdge(node); edge < predecessors.endEdge(node); edge++) {
        int from = predecessors.target(edge);
        if (search.root[from] == search.root[node]) {
          semi[node] = Math.min(semi[node], semi[lowest(from)]);
        }
      }
      int semidominator = search.order[semi[node]];
      nextInBucket[node] = bucket[semidominator];
      bucket[semidominator] = node;
      ancestor[node] = parent;
      for (int waiting = bucket[parent]; waiting >= 0; waiting = nextInBucket[waiting]) {
        int low = lowest(waiting);
        immediate[waiting] = semi[low] < semi[waiting] ? low : parent;
      }
      bucket[parent] = -1;
    }
    for (int node : search.order) {
      if (immediate[node] >= 0 && immediate[node] != search.order[semi[node]]) {
        immediate[node] = immediate[immediate[node]];
      }
    }
    return immediate;
  }

  /** The linked ancestor with the least semidominator. Shortens the path that it walks. */
  private int lowest(int start) {
    for (int node = start; ancestor[node] >= 0 && ancestor[ancestor[node]] >= 0; ) {
      path.add(node);
      node = ancestor[node];
    }
    while (!path.isEmpty()) {
      int node = path.removeLast();
      int above = ancestor[node];
      if (semi[best[above]] < semi[best[node]]) {
        best[node] = best[above];
      }
      ancestor[node] = ancestor[above];
    }
    return best[start];
  }

  private static int[] filled(int size) {
    int[] column = new int[size];
    Arrays.fill(column, -1);
    return column;
  }
}
