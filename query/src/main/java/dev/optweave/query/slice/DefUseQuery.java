package dev.optweave.query.slice;

import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.source.slice.DefUse;
import dev.optweave.source.slice.Mentions;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.Slices;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each definition in a function, with the uses that it reaches.
 *
 * @param function its name, or FILE:LINE
 */
public record DefUseQuery(@Nullable String subject, String function)
    implements Query<DefUseQuery.DefUseAnswer> {

  public record DefUseAnswer(String function, String file, int line, List<Definition> rows)
      implements Listing<Definition> {}

  /**
   * A place where a variable gets a value.
   *
   * @param text that of its line
   */
  public record Definition(
      String variable, int line, int column, DefUse.Origin origin, String text, List<Use> uses) {}

  public record Use(int line, int column) {}

  @Override
  public DefUseAnswer answer(Workspace workspace) {
    Slices slices = workspace.subject(subject).program().slices();
    return of(slices, Targets.function(slices, function));
  }

  static DefUseAnswer of(Slices slices, int function) {
    SyntaxTree tree = slices.slicer().tree();
    List<Definition> rows =
        slices.slicer().defUse(function).stream().map(chain -> row(slices, chain)).toList();
    return new DefUseAnswer(
        slices.slicer().name(function),
        slices.path(tree.file(function)),
        tree.line(function),
        rows);
  }

  private static Definition row(Slices slices, DefUse.Chain chain) {
    SyntaxTree tree = slices.slicer().tree();
    Use at = place(tree, chain.definition());
    List<Use> uses =
        chain.uses().stream()
            .map(use -> place(tree, use))
            .distinct()
            .sorted(Comparator.comparingInt(Use::line).thenComparingInt(Use::column))
            .toList();
    String text = slices.text(tree.file(chain.definition()), at.line);
    return new Definition(chain.variable(), at.line, at.column, chain.origin(), text, uses);
  }

  private static Use place(SyntaxTree tree, int node) {
    int offset = Mentions.start(tree, node);
    return new Use(tree.source(node).line(offset), tree.source(node).column(offset));
  }
}
