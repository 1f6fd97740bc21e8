package dev.optweave.query.flow;

import dev.optweave.core.IntList;
import dev.optweave.core.graph.Graph;
import dev.optweave.core.graph.LoopForest;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Chooses what to draw of a control flow graph. A node is a block, by its number, or a folded loop,
 * by its number plus the number of blocks.
 */
final class Excerpt {
  /** What is laid out in a fraction of a second and can still be taken in. */
  static final int NODES = 120;

  /** The limit for what the user adds by hand. */
  static final int MOST_NODES = 400;

  /** How many neighbours of one node come at a time where not all fit, as after a large switch. */
  static final int FAN = 12;

  private final Graph successors;
  private final Graph predecessors;
  private final LoopForest loops;
  private final BitSet wanted = new BitSet();
  private final BitSet included = new BitSet();
  private final BitSet open = new BitSet();
  private final BitSet nodes = new BitSet();

  /** By loop, the outermost folded loop among it and those around it, or -1. */
  private final int[] foldedInto;

  /**
   * Takes the blocks within some hops of the seeds, along edges or against them, and the loops
   * around the seeds. Of too many it folds, and then drops, the farthest from the first seed.
   */
  Excerpt(Graph successors, LoopForest loops, int[] seeds, int hops) {
    this.successors = successors;
    this.loops = loops;
    predecessors = successors.reversed();
    foldedInto = new int[loops.size()];
    want(seeds, hops);
    BitSet crowded = new BitSet();
    int[] order = nearestFirst(seeds, wanted::get, crowded);
    boolean fits = openLoops(order) <= NODES;
    refold();
    include(Arrays.stream(order).filter(block -> fits || !crowded.get(block)), NODES);
  }

  void fold(int loop) {
    open.clear(loop);
    refold();
  }

  void unfold(int loop) {
    open.set(loop);
    // The blocks that stood behind the one node are chosen anew, so that they keep to the limit.
    loops.allNodes(loop).forEach(included::clear);
    refold();
    BitSet crowded = new BitSet();
    int[] header = {loops.header(loop)};
    int[] order = nearestFirst(header, block -> loops.contains(loop, block), crowded);
    boolean fits = Arrays.stream(order).map(this::nodeOf).distinct().count() <= NODES;
    include(Arrays.stream(order).filter(block -> fits || !crowded.get(block)), NODES);
  }

  /** Adds some of a node's neighbours that aren't shown. */
  void extend(int node, boolean forward) {
    include(hiddenNeighbours(node, forward), FAN);
  }

  IntStream nodes() {
    return nodes.stream();
  }

  boolean shows(int node) {
    return nodes.get(node);
  }

  /** The node that stands for a block, whether or not it is shown. */
  int nodeOf(int block) {
    int loop = loops.loopOf(block);
    return loop < 0 || foldedInto[loop] < 0 ? block : successors.nodes() + foldedInto[loop];
  }

  /** The loop that a node stands for, or -1 if it is a block. */
  int foldedLoop(int node) {
    return Math.max(node - successors.nodes(), -1);
  }

  IntStream blocks(int node) {
    return foldedLoop(node) < 0 ? IntStream.of(node) : loops.allNodes(foldedLoop(node));
  }

  /** The blocks that a node leads to, or comes from, and that no shown node stands for. */
  IntStream hiddenNeighbours(int node, boolean forward) {
    Graph graph = forward ? successors : predecessors;
    return blocks(node)
        .flatMap(block -> IntStream.range(graph.firstEdge(block), graph.endEdge(block)))
        .map(graph::target)
        .filter(block -> !shows(nodeOf(block)))
        .distinct();
  }

  /** How many of the blocks that were asked for found no room. */
  int leftOut() {
    return (int) wanted.stream().filter(block -> !shows(nodeOf(block))).count();
  }

  private void want(int[] seeds, int hops) {
    IntList queue = new IntList();
    for (int seed : seeds) {
      wanted.set(seed);
      queue.add(seed);
    }
    for (int hop = 0, next = 0; hop < hops && next < queue.size(); hop++) {
      for (int end = queue.size(); next < end; next++) {
        visit(successors, queue.get(next), _ -> true, wanted, queue);
        visit(predecessors, queue.get(next), _ -> true, wanted, queue);
      }
    }
    BitSet touched = new BitSet();
    Arrays.stream(seeds).map(loops::loopOf).filter(loop -> loop >= 0).forEach(touched::set);
    for (int outer = 0; outer < loops.size(); outer = loops.subtreeEnd(outer)) {
      int inner = touched.nextSetBit(outer);
      if (inner >= 0 && inner < loops.subtreeEnd(outer)) {
        loops.allNodes(outer).forEach(wanted::set);
      }
    }
  }

  /**
   * Breadth first, from all seeds at once if they are few. Marks as crowded all but a few
   * neighbours of a block that has very many, and the blocks that are reached through them.
   */
  private int[] nearestFirst(int[] seeds, IntPredicate allowed, BitSet crowded) {
    IntList queue = new IntList();
    BitSet seen = new BitSet();
    int next = 0;
    for (int i = 0; i < seeds.length; i++) {
      if (!seen.get(seeds[i])) {
        seen.set(seeds[i]);
        queue.add(seeds[i]);
      }
      boolean waits = seeds.length <= NODES / 2 && i < seeds.length - 1;
      for (; !waits && next < queue.size(); next++) {
        int block = queue.get(next);
        int first = queue.size();
        visit(successors, block, allowed, seen, queue);
        visit(predecessors, block, allowed, seen, queue);
        int found = queue.size() - first;
        int kept = crowded.get(block) ? 0 : found > NODES / 2 ? FAN : found;
        for (int late = first + kept; late < queue.size(); late++) {
          crowded.set(queue.get(late));
        }
      }
    }
    return queue.toArray();
  }

  private static void visit(
      Graph graph, int block, IntPredicate allowed, BitSet seen, IntList queue) {
    for (int edge = graph.firstEdge(block); edge < graph.endEdge(block); edge++) {
      int neighbour = graph.target(edge);
      if (!seen.get(neighbour) && allowed.test(neighbour)) {
        seen.set(neighbour);
        queue.add(neighbour);
      }
    }
  }

  /** Opens the loops around the first block, then others as they fit. Returns the node count. */
  private int openLoops(int[] order) {
    // Index 0 is the function and n + 1 is loop n: the blocks and loops directly inside each.
    int[] items = new int[loops.size() + 1];
    IntList met = new IntList();
    IntList path = new IntList();
    for (int block : order) {
      int loop = loops.loopOf(block);
      while (items[loop + 1]++ == 0 && loop >= 0) {
        path.add(loop);
        loop = loops.parent(loop);
      }
      while (!path.isEmpty()) {
        met.add(path.removeLast());
      }
    }
    int count = items[0];
    for (int loop : met.toArray()) {
      int more = items[loop + 1] - 1;
      boolean inSight = loops.parent(loop) < 0 || open.get(loops.parent(loop));
      if (inSight && (more == 0 || count + more <= NODES || loops.contains(loop, order[0]))) {
        open.set(loop);
        count += more;
      }
    }
    return count;
  }

  private void refold() {
    for (int loop = 0; loop < foldedInto.length; loop++) {
      int outer = loops.parent(loop) < 0 ? -1 : foldedInto[loops.parent(loop)];
      foldedInto[loop] = outer >= 0 || open.get(loop) ? outer : loop;
    }
    nodes.clear();
    included.stream().map(this::nodeOf).forEach(nodes::set);
  }

  private void include(IntStream blocks, int room) {
    int left = Math.min(room, MOST_NODES - nodes.cardinality());
    for (int block : blocks.toArray()) {
      if (left > 0 && !shows(nodeOf(block))) {
        included.set(block);
        nodes.set(nodeOf(block));
        left--;
      }
    }
  }
}
