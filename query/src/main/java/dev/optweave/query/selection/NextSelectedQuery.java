package dev.optweave.query.selection;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selection;
import org.jspecify.annotations.Nullable;

/** The start of the next or the previous run of selected instructions. */
public record NextSelectedQuery(Selection selection, int row, boolean backward)
    implements Query<NextSelectedQuery.RowAnswer> {

  public record RowAnswer(@Nullable Integer row) {}

  @Override
  public RowAnswer answer(Workspace workspace) {
    int next = workspace.resolve(selection).nextRun(Math.max(row, 0), backward);
    return new RowAnswer(next < 0 ? null : next);
  }
}
