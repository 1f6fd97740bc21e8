package dev.optweave.query.flow;

import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.graph.LoopForest;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.CodeRange;
import dev.optweave.weave.selection.Focus;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The focus that selects some nodes of a control flow graph, folded loops with all they hold. */
public record BlocksFocusQuery(String module, int function, List<Integer> nodes)
    implements Query<BlocksFocusQuery.BlocksFocusAnswer> {
  public record BlocksFocusAnswer(Focus focus) {}

  @Override
  public BlocksFocusAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    Function owner = Indexes.function(code, function);
    Blocks blocks = owner.blocks();
    LoopForest loops = owner.loops();
    BitSet rows = new BitSet();
    for (int node : nodes) {
      if (Indexes.check(code, "block", node, blocks.size() + loops.size()) < blocks.size()) {
        blocks.rows(node).forEach(rows::set);
      } else {
        loops.allNodes(node - blocks.size()).flatMap(blocks::rows).forEach(rows::set);
      }
    }
    List<CodeRange> ranges = new ArrayList<>();
    for (int first = rows.nextSetBit(0); first >= 0; ) {
      int end = rows.nextClearBit(first);
      ranges.add(new CodeRange(code.address(first), code.address(end - 1)));
      first = rows.nextSetBit(end);
    }
    return new BlocksFocusAnswer(new Focus.Code(ranges));
  }
}
