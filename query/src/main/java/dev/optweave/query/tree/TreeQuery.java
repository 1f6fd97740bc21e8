package dev.optweave.query.tree;

import dev.optweave.query.Query;
import dev.optweave.query.cost.Spent;
import dev.optweave.query.cost.Weighing;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A page of the visible rows of a tree.
 *
 * @param filter keeps only what it touches, with the ancestors. It is the selection's focus until
 *     the user clicks in the tree, which marks other rows but must keep the same ones.
 * @param toggled the keys of the rows that the user opened or closed
 * @param weighing gives the rows their costs, and with {@code byCost} their order
 */
public record TreeQuery(
    Tree tree,
    Selection selection,
    @Nullable Focus filter,
    String search,
    List<String> toggled,
    @Nullable Weighing weighing,
    boolean byCost,
    int offset,
    int limit)
    implements Query<TreeQuery.TreeAnswer> {

  public enum Tree {
    LOOPS,
    INLINING
  }

  public record TreeAnswer(int total, List<TreeRow> rows, @Nullable Integer firstSelected) {}

  @Override
  public TreeAnswer answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    CodeModule code = selected.module();
    Words words = new Words(search);
    Hierarchy hierarchy =
        tree == Tree.LOOPS ? new LoopHierarchy(code, words) : new InliningHierarchy(code, words);
    Selected basis =
        filter == null ? selected : workspace.resolve(new Selection(selection.module(), filter));
    TreeCosts costs =
        weighing == null ? null : new TreeCosts(tree, weighing.costs(workspace).in(code), weighing);
    Flattening flat =
        workspace
            .recentOfSelections()
            .get(
                new TreeQuery(tree, selection, filter, search, toggled, weighing, byCost, 0, 0),
                Flattening.class,
                () ->
                    new Flattening(
                        hierarchy,
                        basis,
                        new Pruning(hierarchy, basis, filter != null, words),
                        toggledKeys(),
                        byCost ? costs : null));
    Window page = Window.of(offset, limit, flat.size());
    Map<Integer, int[]> counts = new HashMap<>();
    List<TreeRow> rows = new ArrayList<>();
    for (int i = page.first(); i < page.end(); i++) {
      Flattening.Row row = flat.row(i);
      int[] byNode =
          counts.computeIfAbsent(
              row.function().index(), _ -> hierarchy.selected(row.function(), selected));
      Spent spent = costs == null ? null : costs.spent(row.function(), row.node());
      rows.add(
          tree == Tree.LOOPS && row.node() > 0
              ? TreeRows.ofLoop(code, row, byNode[row.node()], spent)
              : TreeRows.ofScope(code, row, byNode[row.node()], spent));
    }
    return new TreeAnswer(flat.size(), rows, flat.firstSelected());
  }

  private Set<Long> toggledKeys() {
    return toggled.stream()
        .filter(key -> key.matches("[0-9]{1,18}"))
        .map(Long::valueOf)
        .collect(Collectors.toSet());
  }
}
