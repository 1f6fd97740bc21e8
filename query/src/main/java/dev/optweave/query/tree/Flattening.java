package dev.optweave.query.tree;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.IntList;
import dev.optweave.query.words.Words;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Selected;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** The visible rows of a tree, as columns. */
final class Flattening {
  /** Up to so many rows, all of a filtered tree is shown open; with more, only the paths. */
  private static final int OPEN_NODES = 40;

  final IntList functions = new IntList();
  final IntList nodes = new IntList();
  final IntList levels = new IntList();
  final BitSet expandable = new BitSet();
  final BitSet expanded = new BitSet();
  int firstSelected = -1;

  private final CodeModule code;
  private final Hierarchy hierarchy;
  private final Selected selected;
  private final boolean filter;
  private final Words words;
  private final Set<Long> toggled;
  private final BitSet touched = new BitSet();

  Flattening(
      Hierarchy hierarchy, Selected selected, boolean filter, Words words, Set<Long> toggled) {
    this.hierarchy = hierarchy;
    this.selected = selected;
    this.filter = filter && selected.caption() != null;
    this.words = words;
    this.toggled = toggled;
    code = selected.module();
    selected.functions().forEach(function -> touched.set(function.index()));
    for (Function function : this.filter ? touchedWithParents() : code.functions()) {
      if (code.outlined().parentOf(function) == null) {
        addWithRegions(function);
      }
    }
  }

  /** A filtered tree is made on every click, so it must not visit all functions. */
  private List<Function> touchedWithParents() {
    BitSet roots = (BitSet) touched.clone();
    for (Function function : selected.functions()) {
      if (code.outlined().parentOf(function) instanceof Function parent) {
        roots.set(parent.index());
      }
    }
    return roots.stream().mapToObj(code.functions()::get).toList();
  }

  static long key(int function, int node) {
    return (long) function << 32 | node;
  }

  /** OpenMP regions are functions of their own, shown inside the one they were taken from. */
  private void addWithRegions(Function function) {
    List<Function> regions = code.outlined().regionsOf(function);
    boolean holdsRegions = regions.stream().anyMatch(region -> kept(region).get(0));
    if (add(function, 0, holdsRegions)) {
      regions.forEach(region -> add(region, 1, false));
    }
  }

  /** Returns whether the function's row is there and open. */
  private boolean add(Function function, int level, boolean holdsRegions) {
    BitSet kept = kept(function);
    if (!kept.get(0) && !holdsRegions) {
      return false;
    }
    boolean narrowed = filter || !words.isEmpty();
    boolean small =
        code.functions().size() <= OPEN_NODES * 4 && hierarchy.size(function) <= OPEN_NODES;
    int[] counts =
        firstSelected < 0 && touched.get(function.index())
            ? hierarchy.selected(function, selected)
            : null;
    int start = nodes.size();
    IntList ends = new IntList();
    for (int node = 0; node >= 0; ) {
      while (!ends.isEmpty() && node >= ends.last()) {
        ends.removeLast();
      }
      int end = hierarchy.subtreeEnd(function, node);
      int child = kept.nextSetBit(node + 1);
      boolean hasChildren = (child >= 0 && child < end) || (node == 0 && holdsRegions);
      boolean open =
          hasChildren && (narrowed || small) != toggled.contains(key(function.index(), node));
      int row = nodes.size();
      // The deepest selected row of the first path is the one to bring into view.
      if (counts != null
          && counts[node] > 0
          && (node == 0 || levels.get(firstSelected) < level + ends.size())) {
        firstSelected =
            node == 0 || hierarchy.parent(function, node) == nodes.get(firstSelected)
                ? row
                : firstSelected;
      }
      functions.add(function.index());
      nodes.add(node);
      levels.add(level + ends.size());
      expandable.set(row, hasChildren);
      expanded.set(row, open);
      ends.add(end);
      node = open ? child : kept.nextSetBit(end);
    }
    return expanded.get(start);
  }

  /** The nodes that pass the filter and the search, with their ancestors. */
  private BitSet kept(Function function) {
    BitSet kept = new BitSet(0);
    if (filter && !touched.get(function.index())) {
      return kept;
    }
    int size = hierarchy.size(function);
    if (size == 1) {
      return kept;
    }
    if (words.match(code.names().of(function))) {
      kept.set(0, size);
    } else {
      IntPredicate matches = hierarchy.matcher(function);
      for (int node = 1; node < size; node++) {
        if (matches.test(node)) {
          kept.set(node);
        }
      }
    }
    if (filter) {
      int[] counts = hierarchy.selected(function, selected);
      for (int node = 0; node < size; node++) {
        if (counts[node] == 0) {
          kept.clear(node);
        }
      }
    }
    for (int node = kept.length() - 1; node > 0; node = kept.previousSetBit(node - 1)) {
      kept.set(hierarchy.parent(function, node));
    }
    return kept;
  }
}
