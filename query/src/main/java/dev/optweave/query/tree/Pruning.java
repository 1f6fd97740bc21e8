package dev.optweave.query.tree;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.words.Words;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Selected;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** Which nodes of a tree pass the search and, if it filters, the selection. */
final class Pruning {
  private final CodeModule code;
  private final Hierarchy hierarchy;
  private final Selected selected;
  private final boolean filters;
  private final Words words;
  private final BitSet touched = new BitSet();

  Pruning(Hierarchy hierarchy, Selected selected, boolean filters, Words words) {
    this.hierarchy = hierarchy;
    this.selected = selected;
    this.filters = filters && selected.caption() != null;
    this.words = words;
    code = selected.module();
    selected.functions().forEach(function -> touched.set(function.index()));
  }

  boolean narrows() {
    return filters || !words.isEmpty();
  }

  boolean isTouched(Function function) {
    return touched.get(function.index());
  }

  /** The functions that can have rows. A filter changes on every click, so it visits few. */
  List<Function> candidates() {
    if (!filters) {
      return code.functions();
    }
    BitSet withParents = (BitSet) touched.clone();
    for (Function function : selected.functions()) {
      if (code.outlined().parentOf(function) instanceof Function parent) {
        withParents.set(parent.index());
      }
    }
    return withParents.stream().mapToObj(code.functions()::get).toList();
  }

  /** The nodes that pass, with their ancestors. A function with nothing below it has none. */
  BitSet kept(Function function) {
    if ((filters && !isTouched(function)) || hierarchy.size(function) == 1) {
      return new BitSet(0);
    }
    BitSet kept = matching(function);
    if (filters) {
      int[] counts = hierarchy.selected(function, selected);
      for (int node = 0; node < counts.length; node++) {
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

  /** All nodes of a function whose own name matches. */
  private BitSet matching(Function function) {
    int size = hierarchy.size(function);
    BitSet matching = new BitSet(0);
    if (words.match(code.names().of(function))) {
      matching.set(0, size);
      return matching;
    }
    IntPredicate matches = hierarchy.matcher(function);
    for (int node = 1; node < size; node++) {
      if (matches.test(node)) {
        matching.set(node);
      }
    }
    return matching;
  }
}
