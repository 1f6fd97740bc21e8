package dev.optweave.source.slice;

import dev.optweave.core.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Steps that run one after the other. */
final class Block {
  record Edge(Block to, String label) {}

  final int index;
  final List<Step> steps = new ArrayList<>();
  final List<Edge> edges = new ArrayList<>(2);

  /** The statements and conditions that start in it. */
  final IntList statements = new IntList(2);

  /** The step that picks among its edges. */
  @Nullable Step decision;

  /**
   * Where control would go without the jump that ends it. Taking that for a branch makes the code
   * that a jump skips depend on the jump (Ball and Horwitz, 1993).
   */
  @Nullable Block skipped;

  Block(int index) {
    this.index = index;
  }

  void leadTo(Block to, String label) {
    edges.add(new Edge(to, label));
  }

  /** Its successors, with the one that it skips. */
  List<Block> augmented() {
    List<Block> all = new ArrayList<>(edges.stream().map(Edge::to).toList());
    if (skipped != null) {
      all.add(skipped);
    }
    return all;
  }
}
