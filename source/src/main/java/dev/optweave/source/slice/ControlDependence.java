package dev.optweave.source.slice;

import dev.optweave.core.IntList;
import dev.optweave.core.graph.Graph;
import java.util.Arrays;
import java.util.function.BiConsumer;

/**
 * Finds the blocks whose decisions say whether others run (Ferrante, Ottenstein and Warren, 1987).
 */
final class ControlDependence {
  private ControlDependence() {}

  /** Tells of each block, with each block that decides on it. */
  static void forEach(Flow flow, BiConsumer<Block, Block> dependence) {
    int[] postdominators = postdominators(flow);
    int[] lastDecider = new int[flow.blocks.size()];
    Arrays.fill(lastDecider, -1);
    for (Block decider : flow.blocks) {
      for (Block next : decider.augmented()) {
        int end = postdominators[decider.index];
        for (int at = next.index;
            at >= 0 && at != end && lastDecider[at] != decider.index;
            at = postdominators[at]) {
          lastDecider[at] = decider.index;
          dependence.accept(flow.blocks.get(at), decider);
        }
      }
    }
  }

  /** The immediate one of each block, or -1 if it is the exit or never gets there. */
  private static int[] postdominators(Flow flow) {
    IntList sources = new IntList();
    IntList targets = new IntList();
    for (Block block : flow.blocks) {
      for (Block next : block.augmented()) {
        sources.add(next.index);
        targets.add(block.index);
      }
    }
    return Graph.of(flow.blocks.size(), sources, targets).immediateDominators(flow.exit.index);
  }
}
