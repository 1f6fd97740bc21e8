package dev.optweave.query.slice;

import dev.optweave.query.Query;
import dev.optweave.query.slice.DefUseQuery.DefUseAnswer;
import dev.optweave.query.slice.DefUseQuery.Definition;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.Slices;
import dev.optweave.weave.selection.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of the def-use chains of the source function around a selection. */
public record ChainsQuery(
    @Nullable String subject, Selection selection, String search, int offset, int limit)
    implements Query<ChainsQuery.ChainsAnswer> {

  public record ChainsAnswer(
      @Nullable WrittenFunction function, int total, List<Definition> rows) {}

  private record Key(Slices slices, int function) {}

  @Override
  public ChainsAnswer answer(Workspace workspace) {
    Slices slices = workspace.subject(subject).program().slices();
    int function = slices.functionOf(selection);
    if (function == SyntaxTree.NONE) {
      return new ChainsAnswer(null, 0, List.of());
    }
    Words words = new Words(search);
    List<Definition> rows =
        workspace
            .recent()
            .get(
                new Key(slices, function),
                DefUseAnswer.class,
                () -> DefUseQuery.of(slices, function))
            .rows()
            .stream()
            .filter(row -> words.match(row.variable()))
            .toList();
    Window page = Window.of(offset, limit, rows.size());
    return new ChainsAnswer(
        WrittenFunction.of(slices, function), rows.size(), rows.subList(page.first(), page.end()));
  }
}
