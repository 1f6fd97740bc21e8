package dev.optweave.core.graph;

import dev.optweave.core.IntList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The loops of a graph that is entered at node 0, numbered in preorder: the loops inside one follow
 * it in a run, and siblings come in the order of their headers.
 */
public final class LoopForest {
  private static final LoopForest EMPTY = new LoopForest(0, 0);
  private static final int LABEL_LEVELS = 24;

  private final int[] headers;
  private final int[] parents;
  private final int[] subtreeEnds;
  private final int[] depths;
  private final int[] siblingNumbers;
  private final boolean[] irreducible;
  private final int[] loopOf;

  /** The nodes sorted by their innermost loop, so that a loop's nodes are a run too. */
  private final int[] members;

  private final int[] firstMembers;

  private LoopForest(int loops, int nodes) {
    headers = new int[loops];
    parents = new int[loops];
    subtreeEnds = new int[loops];
    depths = new int[loops];
    siblingNumbers = new int[loops];
    irreducible = new boolean[loops];
    loopOf = new int[nodes];
    members = new int[nodes];
    firstMembers = new int[loops + 1];
  }

  public static LoopForest of(Graph graph) {
    DepthFirst search = new DepthFirst(graph, 0);
    if (!search.foundCycle()) {
      return EMPTY;
    }
    LoopFinder found = new LoopFinder(graph, search);
    LoopForest forest = new LoopForest(found.headers.size(), graph.nodes());
    forest.assignNodes(found, forest.number(found));
    return forest;
  }

  /** Fills the columns of loops, and returns the number that each found loop got. */
  private int[] number(LoopFinder found) {
    int count = size();
    long[] byHeader = new long[count];
    Arrays.setAll(byHeader, loop -> (long) found.headers.get(loop) << 32 | loop);
    Arrays.sort(byHeader);
    IntList above = new IntList(count);
    IntList below = new IntList(count);
    for (long key : byHeader) { // In this tree node 0 is the function and node n + 1 is loop n.
      above.add(found.parents.get((int) key) + 1);
      below.add((int) key + 1);
    }
    DepthFirst tree = new DepthFirst(Graph.of(count + 1, above, below), 0);
    int[] numbers = new int[count];
    int[] children = new int[count + 1];
    for (int loop = 0; loop < count; loop++) {
      int node = tree.order[loop + 1];
      int parent = tree.number[tree.parent[node]] - 1;
      numbers[node - 1] = loop;
      headers[loop] = found.headers.get(node - 1);
      parents[loop] = parent;
      irreducible[loop] = node - 1 >= found.naturalLoops;
      depths[loop] = parent < 0 ? 1 : depths[parent] + (irreducible[parent] ? 0 : 1);
      siblingNumbers[loop] = ++children[parent + 1];
    }
    for (int loop = count - 1; loop >= 0; loop--) {
      subtreeEnds[loop] = Math.max(subtreeEnds[loop], loop + 1);
      if (parents[loop] >= 0) {
        subtreeEnds[parents[loop]] = Math.max(subtreeEnds[parents[loop]], subtreeEnds[loop]);
      }
    }
    return numbers;
  }

  private void assignNodes(LoopFinder found, int[] numbers) {
    for (int node = 0; node < loopOf.length; node++) {
      loopOf[node] = found.loopOf[node] < 0 ? -1 : numbers[found.loopOf[node]];
      if (loopOf[node] >= 0) {
        firstMembers[loopOf[node]]++;
      }
    }
    for (int loop = 0; loop < size(); loop++) {
      firstMembers[loop + 1] += firstMembers[loop];
    }
    for (int node = loopOf.length - 1; node >= 0; node--) {
      if (loopOf[node] >= 0) {
        members[--firstMembers[loopOf[node]]] = node;
      }
    }
  }

  public int size() {
    return headers.length;
  }

  /** The only entry of a natural loop, or the first entry of an irreducible one. */
  public int header(int loop) {
    return headers[loop];
  }

  /** The loop around this one, or -1. */
  public int parent(int loop) {
    return parents[loop];
  }

  /** The number after that of the last loop inside this one. */
  public int subtreeEnd(int loop) {
    return subtreeEnds[loop];
  }

  public boolean isInnermost(int loop) {
    return subtreeEnds[loop] == loop + 1;
  }

  /** From 1. As in compilers, only the natural loops around a loop add to its depth. */
  public int depth(int loop) {
    return depths[loop];
  }

  public boolean isIrreducible(int loop) {
    return irreducible[loop];
  }

  /** The innermost loop that holds a node, or -1. */
  public int loopOf(int node) {
    return loopOf.length == 0 ? -1 : loopOf[node];
  }

  public boolean contains(int loop, int node) {
    return loop <= loopOf[node] && loopOf[node] < subtreeEnds[loop];
  }

  /** A loop's nodes that lie in no loop inside it, in ascending order. */
  public int[] ownNodes(int loop) {
    return Arrays.copyOfRange(members, firstMembers[loop], firstMembers[loop + 1]);
  }

  /** A loop's own nodes, then those of the loops inside it. */
  public IntStream allNodes(int loop) {
    return Arrays.stream(members, firstMembers[loop], firstMembers[subtreeEnds[loop]]);
  }

  /** Such as "3.1" for the first loop in the third. A very deep one starts with its depth. */
  public String label(int loop) {
    StringBuilder label = new StringBuilder().append(siblingNumbers[loop]);
    int outer = parents[loop];
    for (int level = 1; outer >= 0 && level < LABEL_LEVELS; level++) {
      label.insert(0, '.').insert(0, siblingNumbers[outer]);
      outer = parents[outer];
    }
    return outer < 0 ? label.toString() : "(" + depths[loop] + ")…" + label;
  }
}
