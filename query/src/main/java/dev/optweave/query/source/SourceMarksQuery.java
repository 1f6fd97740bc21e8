package dev.optweave.query.source;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** The lines of one file that the selection reaches. */
public record SourceMarksQuery(Selection selection, String file)
    implements Query<SourceMarksQuery.SourceMarksAnswer> {

  /** Lines with selected code, and those of the calls through which selected code was inlined. */
  public record SourceMarksAnswer(List<Integer> lines, List<Integer> callLines) {}

  @Override
  public SourceMarksAnswer answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    int id = selected.module().sources().id(file);
    return new SourceMarksAnswer(
        list(selected.lines().byFile(), id), list(selected.lines().callsByFile(), id));
  }

  private static List<Integer> list(Map<Integer, BitSet> byFile, int id) {
    return byFile.getOrDefault(id, new BitSet()).stream().boxed().toList();
  }
}
