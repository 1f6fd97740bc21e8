package dev.optweave.query.tree;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.Query;
import dev.optweave.query.tree.TreeRow.Kind;
import dev.optweave.query.tree.TreeRow.Share;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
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
 */
public record TreeQuery(
    Tree tree,
    Selection selection,
    @Nullable Focus filter,
    String search,
    List<String> toggled,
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
    Flattening flat =
        workspace
            .recent()
            .get(
                new TreeQuery(tree, selection, filter, search, toggled, 0, 0),
                Flattening.class,
                () -> new Flattening(hierarchy, basis, filter != null, words, toggledKeys()));
    Window page = Window.of(offset, limit, flat.nodes.size());
    Map<Integer, int[]> counts = new HashMap<>();
    List<TreeRow> rows = new ArrayList<>();
    for (int row = page.first(); row < page.end(); row++) {
      Function function = code.functions().get(flat.functions.get(row));
      int[] picked =
          counts.computeIfAbsent(function.index(), _ -> hierarchy.selected(function, selected));
      rows.add(row(code, function, flat, row, picked[flat.nodes.get(row)]));
    }
    return new TreeAnswer(
        flat.nodes.size(), rows, flat.firstSelected < 0 ? null : flat.firstSelected);
  }

  private Set<Long> toggledKeys() {
    return toggled.stream()
        .filter(key -> key.matches("[0-9]{1,18}"))
        .map(Long::valueOf)
        .collect(Collectors.toSet());
  }

  private TreeRow row(CodeModule code, Function function, Flattening flat, int row, int picked) {
    int node = flat.nodes.get(row);
    Attribution attribution = code.attribution(function);
    MachineLoop loop = tree == Tree.LOOPS && node > 0 ? code.loops(function).get(node - 1) : null;
    int scope = loop == null ? node : loop.scope();
    List<MachineLoop> held =
        loop == null
            ? code.loops(function).stream()
                .filter(it -> attribution.contains(node, it.scope()))
                .toList()
            : List.of(loop);
    Position at =
        loop != null
            ? loop.position()
            : node == 0 ? code.start(function) : attribution.callSite(node);
    int instructions = loop == null ? attribution.instructions(node) : loop.instructions();
    MachineLoop vector = held.stream().filter(MachineLoop::isVectorized).findFirst().orElse(null);
    return new TreeRow(
        Long.toString(Flattening.key(function.index(), node)),
        flat.levels.get(row),
        flat.expandable.get(row),
        flat.expanded.get(row),
        loop != null ? Kind.LOOP : node == 0 ? Kind.FUNCTION : Kind.INLINED_CALL,
        loop == null ? null : loop.label(),
        Name.of(code.scopeName(function, scope)),
        Place.of(code, at),
        loop == null ? null : Place.textOf(code, at),
        instructions,
        vector != null,
        vector == null ? 0 : vector.vectorBits(),
        loop != null && loop.isIrreducible(),
        loop == null ? held.size() : function.loops().subtreeEnd(node - 1) - node,
        picked == 0 ? Share.NONE : picked >= instructions ? Share.WHOLE : Share.PART,
        loop == null ? Foci.scope(code, function, node) : Foci.loop(code, loop));
  }
}
