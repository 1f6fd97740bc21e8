package dev.optweave.query.tree;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.IntList;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Selected;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The visible rows of a tree, as columns. */
final class Flattening {
  // A tree that nothing narrows starts open only in a small module, at its small functions.
  private static final int FEW_FUNCTIONS = 160;
  private static final int FEW_NODES = 40;

  record Row(Function function, int node, int level, boolean expandable, boolean expanded) {
    long key() {
      return Flattening.key(function, node);
    }
  }

  private record Pending(int node, int level) {}

  private final IntList functions = new IntList();
  private final IntList nodes = new IntList();
  private final IntList levels = new IntList();
  private final BitSet expandable = new BitSet();
  private final BitSet expanded = new BitSet();
  private @Nullable Integer firstSelected;

  private final CodeModule code;
  private final Hierarchy hierarchy;
  private final Selected selected;
  private final Pruning pruning;
  private final Set<Long> toggled;
  private final @Nullable TreeCosts costs;

  /** With costs, the costliest of each level come first. */
  Flattening(
      Hierarchy hierarchy,
      Selected selected,
      Pruning pruning,
      Set<Long> toggled,
      @Nullable TreeCosts costs) {
    this.costs = costs;
    this.hierarchy = hierarchy;
    this.selected = selected;
    this.pruning = pruning;
    this.toggled = toggled;
    code = selected.module();
    for (Function function : ordered(pruning.candidates())) {
      if (code.outlined().parentOf(function) == null) {
        addWithRegions(function);
      }
    }
  }

  int size() {
    return nodes.size();
  }

  Row row(int row) {
    Function function = code.functions().get(functions.get(row));
    return new Row(
        function, nodes.get(row), levels.get(row), expandable.get(row), expanded.get(row));
  }

  /** The row to bring into view: the deepest visible one on the first selected path. */
  @Nullable Integer firstSelected() {
    return firstSelected;
  }

  private static long key(Function function, int node) {
    return (long) function.index() << 32 | node;
  }

  /** OpenMP regions are functions of their own, shown inside the one they were taken from. */
  private void addWithRegions(Function function) {
    List<Function> regions = code.outlined().regionsOf(function);
    boolean holdsRegions = regions.stream().anyMatch(region -> pruning.kept(region).get(0));
    int row = size();
    add(function, 0, holdsRegions);
    if (expanded.get(row)) {
      ordered(regions).forEach(region -> add(region, 1, false));
    }
  }

  private void add(Function function, int level, boolean holdsRegions) {
    BitSet kept = pruning.kept(function);
    if (!kept.get(0) && !holdsRegions) {
      return;
    }
    int first = size();
    boolean startsOpen = pruning.narrows() || isSmall(function);
    Deque<Pending> pending = new ArrayDeque<>(List.of(new Pending(0, level)));
    while (!pending.isEmpty()) {
      Pending at = pending.pop();
      int next = kept.nextSetBit(at.node + 1);
      boolean hasChildren =
          (next >= 0 && next < hierarchy.subtreeEnd(function, at.node))
              || (at.node == 0 && holdsRegions);
      boolean open = hasChildren && startsOpen != toggled.contains(key(function, at.node));
      expandable.set(size(), hasChildren);
      expanded.set(size(), open);
      functions.add(function.index());
      levels.add(at.level);
      nodes.add(at.node);
      if (open) {
        for (int child : children(function, at.node, kept).reversed()) {
          pending.push(new Pending(child, at.level + 1));
        }
      }
    }
    if (firstSelected == null && pruning.isTouched(function)) {
      firstSelected = deepestSelected(function, first);
    }
  }

  private List<Integer> children(Function function, int node, BitSet kept) {
    List<Integer> children = new ArrayList<>();
    int end = hierarchy.subtreeEnd(function, node);
    for (int child = kept.nextSetBit(node + 1);
        child >= 0 && child < end;
        child = kept.nextSetBit(hierarchy.subtreeEnd(function, child))) {
      children.add(child);
    }
    if (costs instanceof TreeCosts by) {
      children.sort(Comparator.comparingLong(child -> -by.weight(function, child)));
    }
    return children;
  }

  private List<Function> ordered(List<Function> all) {
    return costs instanceof TreeCosts by
        ? all.stream().sorted(Comparator.comparingLong(it -> -by.weightWithRegions(it))).toList()
        : all;
  }

  private boolean isSmall(Function function) {
    return code.functions().size() <= FEW_FUNCTIONS && hierarchy.size(function) <= FEW_NODES;
  }

  /** Goes down from the row of the function added last, always to the first selected child. */
  private int deepestSelected(Function function, int first) {
    int[] counts = hierarchy.selected(function, selected);
    int deepest = first;
    for (int row = first + 1; row < size(); row++) {
      int node = nodes.get(row);
      if (counts[node] > 0 && hierarchy.parent(function, node) == nodes.get(deepest)) {
        deepest = row;
      }
    }
    return deepest;
  }
}
