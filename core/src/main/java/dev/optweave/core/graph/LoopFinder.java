package dev.optweave.core.graph;

import dev.optweave.core.IntList;
import java.util.Arrays;

/**
 * Finds the natural loops, as compilers define them, and then the cycles that remain. Those have
 * several entries and are the irreducible loops.
 */
final class LoopFinder {
  private final Graph graph;
  private final Graph predecessors;
  private final DepthFirst search;

  // The loops in the order found.
  final IntList headers = new IntList();
  final IntList parents = new IntList();
  final int naturalLoops;

  /** Each node's innermost loop, or -1. */
  final int[] loopOf;

  /** Leads from a node towards the header of the outermost loop found around it so far. */
  private final int[] merged;

  private boolean hasIrreducible;

  LoopFinder(Graph graph, DepthFirst search) {
    this.graph = graph;
    this.search = search;
    predecessors = graph.reversed();
    loopOf = new int[graph.nodes()];
    Arrays.fill(loopOf, -1);
    merged = new int[graph.nodes()];
    Arrays.setAll(merged, node -> node);
    Dominators dominators = new Dominators(search, predecessors);
    IntList pending = new IntList();
    for (int i = graph.nodes() - 1; i >= 0; i--) { // Inner loops come first.
      int node = search.order[i];
      for (int edge = predecessors.firstEdge(node); edge < predecessors.endEdge(node); edge++) {
        int from = predecessors.target(edge);
        if (dominators.dominates(node, from)) {
          pending.add(from);
        } else if (search.isAncestor(node, from)) {
          hasIrreducible = true;
        }
      }
      if (!pending.isEmpty()) {
        gather(node, pending);
      }
    }
    naturalLoops = headers.size();
    if (hasIrreducible) {
      findIrreducible(siblingEdges(dominators));
    }
  }

  /** Makes a loop of all that reaches the latches without passing the header. */
  private void gather(int header, IntList pending) {
    int loop = newLoop(header, -1);
    loopOf[header] = loop;
    while (!pending.isEmpty()) {
      int node = outermost(pending.removeLast());
      if (node == header || search.root[node] != search.root[header]) {
        continue;
      }
      merged[node] = header;
      adopt(loop, node);
      for (int edge = predecessors.firstEdge(node); edge < predecessors.endEdge(node); edge++) {
        pending.add(predecessors.target(edge));
      }
    }
  }

  private int outermost(int start) {
    int node = start;
    while (merged[node] != node) {
      merged[node] = merged[merged[node]];
      node = merged[node];
    }
    return node;
  }

  /**
   * The edges without back edges, each moved to join two members of one loop, where an inner loop's
   * header stands for that whole loop.
   */
  private Graph siblingEdges(Dominators dominators) {
    IntList sources = new IntList();
    IntList targets = new IntList();
    for (int node = 0; node < graph.nodes(); node++) {
      for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
        int target = graph.target(edge);
        if (search.root[node] == search.root[target] && !dominators.dominates(target, node)) {
          int level = around(target);
          int source = node;
          for (int loop = loopOf[node]; loop != level; loop = parents.get(loop)) {
            source = headers.get(loop);
          }
          sources.add(source);
          targets.add(target);
        }
      }
    }
    return Graph.of(graph.nodes(), sources, targets);
  }

  /** Kosaraju's search for strongly connected components. */
  private void findIrreducible(Graph siblings) {
    int[] finished = new DepthFirst(siblings, 0).finished;
    Graph backwards = siblings.reversed();
    boolean[] seen = new boolean[siblings.nodes()];
    IntList members = new IntList();
    for (int i = finished.length - 1; i >= 0; i--) {
      int header = finished[i];
      if (seen[header]) {
        continue;
      }
      seen[header] = true;
      members.clear();
      members.add(header);
      for (int k = 0; k < members.size(); k++) {
        int node = members.get(k);
        header = search.number[node] < search.number[header] ? node : header;
        for (int edge = backwards.firstEdge(node); edge < backwards.endEdge(node); edge++) {
          if (!seen[backwards.target(edge)]) {
            seen[backwards.target(edge)] = true;
            members.add(backwards.target(edge));
          }
        }
      }
      if (members.size() > 1) {
        int loop = newLoop(header, around(header));
        for (int k = 0; k < members.size(); k++) {
          adopt(loop, members.get(k));
        }
      }
    }
  }

  private int newLoop(int header, int parent) {
    headers.add(header);
    parents.add(parent);
    return headers.size() - 1;
  }

  private void adopt(int loop, int node) {
    if (isHeader(node)) {
      parents.set(loopOf[node], loop);
    } else {
      loopOf[node] = loop;
    }
  }

  /** The loop of which a node, or the loop that it heads, is a direct member. */
  private int around(int node) {
    return isHeader(node) ? parents.get(loopOf[node]) : loopOf[node];
  }

  private boolean isHeader(int node) {
    return loopOf[node] >= 0 && headers.get(loopOf[node]) == node;
  }
}
