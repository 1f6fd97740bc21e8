package dev.optweave.query.asm;

import dev.optweave.binary.flow.EdgeKind;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.graph.Graph;
import dev.optweave.core.graph.LoopForest;
import org.jspecify.annotations.Nullable;

/** Tells the preambles, bodies and postambles of one function's loops apart. */
public final class LoopParts {
  public record Role(LoopPart part, int loop) {}

  private final Function function;
  private final LoopForest forest;

  /** By block, one more than the innermost loop that leaves to it. */
  private final int[] left;

  public LoopParts(Function function) {
    this.function = function;
    forest = function.loops();
    Graph edges = function.blocks().edges();
    left = new int[forest.size() == 0 ? 0 : edges.nodes()];
    for (int block = 0; block < left.length; block++) {
      int loop = forest.loopOf(block);
      for (int edge = edges.firstEdge(block); loop >= 0 && edge < edges.endEdge(block); edge++) {
        if (!forest.contains(loop, edges.target(edge))
            && function.blocks().kind(edge) != EdgeKind.EXCEPTION) {
          left[edges.target(edge)] = loop + 1;
        }
      }
    }
  }

  /** A block between two loops counts as the preamble of the second. */
  public @Nullable Role of(int block) {
    if (left.length == 0) {
      return null;
    }
    int own = forest.loopOf(block);
    Graph edges = function.blocks().edges();
    for (int edge = edges.firstEdge(block); edge < edges.endEdge(block); edge++) {
      int entered = forest.loopOf(edges.target(edge));
      if (entered >= 0 && forest.parent(entered) == own) {
        return new Role(LoopPart.PREAMBLE, entered);
      }
    }
    if (left[block] > 0
        && (own < 0 || forest.subtreeEnd(own) >= left[block])
        && own < left[block]) {
      return new Role(LoopPart.POSTAMBLE, left[block] - 1);
    }
    return own < 0 ? null : new Role(LoopPart.BODY, own);
  }
}
