package dev.optweave.weave.loops;

import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Instructions;
import dev.optweave.binary.isa.Flow;
import dev.optweave.core.IntList;
import dev.optweave.core.graph.Graph;
import dev.optweave.core.graph.LoopForest;

/** The instructions of a machine loop that lie in no loop inside it, and those that steer it. */
final class LoopCode {
  final int blocks;
  final IntList rows = new IntList();

  /** The conditional jumps that end an iteration: back to the header, or else out of the loop. */
  final IntList latchTests = new IntList();

  /** Those, and all other conditional jumps out of the loop. */
  final IntList tests = new IntList();

  LoopCode(Instructions instructions, Function function, int loop) {
    LoopForest forest = function.loops();
    Blocks all = function.blocks();
    Graph edges = all.edges();
    int[] own = forest.ownNodes(loop);
    blocks = own.length;
    for (int block : own) {
      for (int row = all.firstRow(block); row < all.endRow(block); row++) {
        if (instructions.flow(row) != Flow.NOP) {
          rows.add(row);
        }
      }
      boolean repeats = false;
      boolean leaves = false;
      for (int edge = edges.firstEdge(block); edge < edges.endEdge(block); edge++) {
        repeats |= edges.target(edge) == forest.header(loop);
        leaves |= !forest.contains(loop, edges.target(edge));
      }
      int last = all.lastRow(block);
      if (instructions.flow(last) == Flow.CONDITIONAL_JUMP && (repeats || leaves)) {
        tests.add(last);
        if (repeats && leaves) {
          latchTests.add(last);
        }
      }
    }
  }

  /** The instructions whose lines say most about which loop this is. */
  IntList steering() {
    return !latchTests.isEmpty() ? latchTests : !tests.isEmpty() ? tests : rows;
  }
}
