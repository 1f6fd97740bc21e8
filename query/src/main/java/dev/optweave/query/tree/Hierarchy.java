package dev.optweave.query.tree;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.selection.Selected;
import java.util.function.IntPredicate;

/** The tree below each function. Its nodes are numbered in preorder, and node 0 is the function. */
interface Hierarchy {
  int size(Function function);

  int parent(Function function, int node);

  int subtreeEnd(Function function, int node);

  /** By node, how many of its instructions are selected. */
  int[] selected(Function function, Selected selected);

  /** Which nodes other than the function match the search. */
  IntPredicate matcher(Function function);
}
