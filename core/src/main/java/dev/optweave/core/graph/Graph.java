package dev.optweave.core.graph;

import dev.optweave.core.IntList;
import java.util.Arrays;

/** A directed graph whose nodes are numbered from 0. The edges of a node are numbered in a run. */
public final class Graph {
  private final int[] firstEdges;
  private final int[] targets;

  /** Takes each node's first edge, followed by the number of edges, and each edge's target. */
  public Graph(int[] firstEdges, int[] targets) {
    this.firstEdges = firstEdges;
    this.targets = targets;
  }

  /** The graph of edges given in any order. A node's edges keep their order. */
  public static Graph of(int nodes, IntList sources, IntList targets) {
    int[] firstEdges = new int[nodes + 1];
    for (int i = 0; i < sources.size(); i++) {
      firstEdges[sources.get(i)]++;
    }
    for (int node = 0; node < nodes; node++) {
      firstEdges[node + 1] += firstEdges[node];
    }
    int[] sorted = new int[sources.size()];
    for (int i = sources.size() - 1; i >= 0; i--) {
      sorted[--firstEdges[sources.get(i)]] = targets.get(i);
    }
    return new Graph(firstEdges, sorted);
  }

  public int nodes() {
    return firstEdges.length - 1;
  }

  public int edges() {
    return targets.length;
  }

  public int firstEdge(int node) {
    return firstEdges[node];
  }

  public int endEdge(int node) {
    return firstEdges[node + 1];
  }

  public int degree(int node) {
    return endEdge(node) - firstEdge(node);
  }

  public int target(int edge) {
    return targets[edge];
  }

  /** Each node's place in reverse postorder: an edge that closes no cycle leads to a later one. */
  public int[] forwardRanks() {
    int[] finished = new DepthFirst(this, 0).finished;
    int[] ranks = new int[finished.length];
    for (int i = 0; i < finished.length; i++) {
      ranks[finished[i]] = finished.length - 1 - i;
    }
    return ranks;
  }

  /**
   * For each node, the last that all paths from a root pass; -1 if there is no such node or path.
   */
  public int[] immediateDominators(int root) {
    DepthFirst search = new DepthFirst(this, root);
    Dominators dominators = new Dominators(search, reversed());
    int[] found = new int[nodes()];
    Arrays.setAll(found, node -> search.root[node] == root ? dominators.immediate(node) : -1);
    return found;
  }

  public Graph reversed() {
    IntList sources = new IntList(edges());
    IntList ends = new IntList(edges());
    for (int node = 0; node < nodes(); node++) {
      for (int edge = firstEdge(node); edge < endEdge(node); edge++) {
        sources.add(targets[edge]);
        ends.add(node);
      }
    }
    return of(nodes(), sources, ends);
  }
}
