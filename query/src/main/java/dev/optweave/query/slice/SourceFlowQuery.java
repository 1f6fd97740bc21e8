package dev.optweave.query.slice;

import dev.optweave.query.Query;
import dev.optweave.query.slice.FlowQuery.SourceBlock;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.Slices;
import dev.optweave.weave.selection.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The control flow of the source function around a selection. */
public record SourceFlowQuery(@Nullable String subject, Selection selection)
    implements Query<SourceFlowQuery.SourceFlowAnswer> {
  /** Graphviz takes seconds for more. */
  private static final int MOST_BLOCKS = 600;

  /** It has no blocks for a function that is too large to draw, and no function outside any. */
  public record SourceFlowAnswer(
      @Nullable WrittenFunction function, int total, List<SourceBlock> blocks) {}

  @Override
  public SourceFlowAnswer answer(Workspace workspace) {
    Slices slices = workspace.subject(subject).program().slices();
    int function = slices.functionOf(selection);
    if (function == SyntaxTree.NONE) {
      return new SourceFlowAnswer(null, 0, List.of());
    }
    List<SourceBlock> blocks = FlowQuery.of(slices, function).rows();
    return new SourceFlowAnswer(
        WrittenFunction.of(slices, function),
        blocks.size(),
        blocks.size() > MOST_BLOCKS ? List.of() : blocks);
  }
}
