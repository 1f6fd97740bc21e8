package dev.optweave.query.slice;

import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.source.slice.ControlFlow;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.Slices;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The control-flow graph of a function as it is written.
 *
 * @param function its name, or FILE:LINE
 */
public record FlowQuery(@Nullable String subject, String function)
    implements Query<FlowQuery.FlowAnswer> {
  private static final int LONGEST_STATEMENT = 200;

  /** The first block is the entry and the last the exit; the others are in source order. */
  public record FlowAnswer(String function, String file, int line, List<SourceBlock> rows)
      implements Listing<SourceBlock> {}

  /**
   * A basic block.
   *
   * @param statements the text of the statements and conditions that start in it
   */
  public record SourceBlock(
      int block,
      Role role,
      @Nullable Integer line,
      @Nullable Integer lastLine,
      boolean reachable,
      List<String> statements,
      List<Successor> successors) {
    public enum Role {
      ENTRY,
      CODE,
      EXIT
    }
  }

  /** An edge, with when it is taken: "true", "case 2" or "exception", say. Null is always. */
  public record Successor(int block, @Nullable String when) {}

  @Override
  public FlowAnswer answer(Workspace workspace) {
    Slices slices = workspace.subject(subject).program().slices();
    return of(slices, Targets.function(slices, function));
  }

  static FlowAnswer of(Slices slices, int function) {
    SyntaxTree tree = slices.slicer().tree();
    ControlFlow flow = slices.slicer().controlFlow(function);
    List<SourceBlock> rows = new ArrayList<>();
    for (ControlFlow.BasicBlock block : flow.blocks()) {
      List<Integer> own =
          block.statements().stream().filter(it -> tree.file(it) == tree.file(function)).toList();
      boolean isLast = rows.size() == flow.blocks().size() - 1;
      rows.add(
          new SourceBlock(
              rows.size(),
              rows.isEmpty()
                  ? SourceBlock.Role.ENTRY
                  : isLast ? SourceBlock.Role.EXIT : SourceBlock.Role.CODE,
              own.stream().map(tree::line).min(Integer::compare).orElse(null),
              own.stream().map(tree::lastLine).max(Integer::compare).orElse(null),
              block.reachable(),
              block.statements().stream().map(it -> excerpt(tree, it)).toList(),
              new ArrayList<>()));
    }
    for (ControlFlow.Edge edge : flow.edges()) {
      String when = edge.label().isEmpty() ? null : Name.of(edge.label()).text();
      rows.get(edge.from()).successors.add(new Successor(edge.to(), when));
    }
    return new FlowAnswer(
        slices.slicer().name(function),
        slices.path(tree.file(function)),
        tree.line(function),
        rows);
  }

  /** A node's text on one line, cut if it is long. */
  private static String excerpt(SyntaxTree tree, int node) {
    int end = Math.min(tree.end(node), tree.start(node) + LONGEST_STATEMENT);
    String text = tree.source(node).text(tree.start(node), end).replaceAll("\\s+", " ");
    return end < tree.end(node) ? text + "…" : text.replaceFirst(";$", "");
  }
}
