package dev.optweave.query.tree;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.IntList;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Selected;
import java.util.BitSet;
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

  Flattening(Hierarchy hierarchy, Selected selected, Pruning pruning, Set<Long> toggled) {
    this.hierarchy = hierarchy;
    this.selected = selected;
    this.pruning = pruning;
    this.toggled = toggled;
    code = selected.module();
    for (Function function : pruning.candidates()) {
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
      regions.forEach(region -> add(region, 1, false));
    }
  }

  private void add(Function function, int level, boolean holdsRegions) {
    BitSet kept = pruning.kept(function);
    if (!kept.get(0) && !holdsRegions) {
      return;
    }
    int first = size();
    boolean startsOpen = pruning.narrows() || isSmall(function);
    IntList ancestorEnds = new IntList();
    for (int node = 0; node >= 0; ) {
      while (!ancestorEnds.isEmpty() && node >= ancestorEnds.last()) {
        ancestorEnds.removeLast();
      }
      int end = hierarchy.subtreeEnd(function, node);
      int next = kept.nextSetBit(node + 1);
      boolean hasChildren = (next >= 0 && next < end) || (node == 0 && holdsRegions);
      boolean open = hasChildren && startsOpen != toggled.contains(key(function, node));
      expandable.set(size(), hasChildren);
      expanded.set(size(), open);
      functions.add(function.index());
      levels.add(level + ancestorEnds.size());
      nodes.add(node);
      ancestorEnds.add(end);
      node = open ? next : kept.nextSetBit(end);
    }
    if (firstSelected == null && pruning.isTouched(function)) {
      firstSelected = deepestSelected(function, first);
    }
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
