package dev.optweave.source.slice;

import dev.optweave.core.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Finds the blocks whose decisions say whether others run (Ferrante, Ottenstein and Warren, 1987),
 * from postdominators found by iteration (Cooper, Harvey and Kennedy, 2001).
 */
final class ControlDependence {
  private final Flow flow;
  private final List<List<Block>> successors;

  /** By block, its place in a postorder from the exit against the edges, or -1. */
  private final int[] order;

  private final int[] postdominator;

  private ControlDependence(Flow flow) {
    this.flow = flow;
    successors = flow.blocks.stream().map(Block::augmented).toList();
    order = new int[successors.size()];
    postdominator = new int[successors.size()];
    Arrays.fill(order, -1);
    Arrays.fill(postdominator, -1);
  }

  /** Tells of each block, with each block that decides on it. */
  static void forEach(Flow flow, BiConsumer<Block, Block> dependence) {
    ControlDependence graph = new ControlDependence(flow);
    graph.findPostdominators(graph.postorder());
    int[] lastDecider = new int[flow.blocks.size()];
    Arrays.fill(lastDecider, -1);
    for (Block decider : flow.blocks) {
      for (Block next : graph.successors.get(decider.index)) {
        int end = graph.postdominator[decider.index];
        for (int at = next.index;
            at >= 0 && at != end && lastDecider[at] != decider.index;
            at = graph.postdominator[at]) {
          lastDecider[at] = decider.index;
          dependence.accept(flow.blocks.get(at), decider);
        }
      }
    }
  }

  private IntList postorder() {
    List<IntList> predecessors = new ArrayList<>();
    successors.forEach(_ -> predecessors.add(new IntList(2)));
    for (Block block : flow.blocks) {
      successors.get(block.index).forEach(next -> predecessors.get(next.index).add(block.index));
    }
    IntList finished = new IntList();
    IntList path = new IntList();
    path.add(flow.exit.index);
    order[flow.exit.index] = 0;
    while (!path.isEmpty()) {
      IntList left = predecessors.get(path.last());
      if (left.isEmpty()) {
        order[path.last()] = finished.size();
        finished.add(path.removeLast());
      } else if (order[left.last()] < 0) {
        order[left.last()] = 0;
        path.add(left.removeLast());
      } else {
        left.removeLast();
      }
    }
    return finished;
  }

  private void findPostdominators(IntList postorder) {
    postdominator[flow.exit.index] = flow.exit.index;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = postorder.size() - 2; i >= 0; i--) {
        int block = postorder.get(i);
        int common = -1;
        for (Block next : successors.get(block)) {
          if (postdominator[next.index] >= 0) {
            common = common < 0 ? next.index : meet(common, next.index);
          }
        }
        changed |= postdominator[block] != common;
        postdominator[block] = common;
      }
    }
  }

  private int meet(int first, int second) {
    int a = first;
    int b = second;
    while (a != b) {
      if (order[a] < order[b]) {
        a = postdominator[a];
      } else {
        b = postdominator[b];
      }
    }
    return a;
  }
}
