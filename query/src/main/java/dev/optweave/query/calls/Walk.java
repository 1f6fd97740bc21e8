package dev.optweave.query.calls;

import dev.optweave.query.calls.CallNode.CallBranch;
import dev.optweave.query.calls.CallNode.CallLink;
import dev.optweave.query.calls.CallNode.CallSide;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A graph that can be unrolled into trees. A vertex knows the link by which it was reached. */
interface Walk<V> {
  /** Where a vertex stands in the trees. */
  record Standing(
      String key, @Nullable String parent, CallSide side, boolean recursive, CallBranch branch) {}

  String id(V vertex);

  CallLink link(V vertex);

  /** Whether meeting it again on a path closes a cycle. */
  boolean canRecur(V vertex);

  List<V> neighbours(V vertex, CallSide side);

  boolean hasNeighbours(V vertex, CallSide side);

  CallNode node(V vertex, Standing standing);
}
