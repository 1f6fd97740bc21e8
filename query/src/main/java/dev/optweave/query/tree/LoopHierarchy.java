package dev.optweave.query.tree;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Words;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Selected;
import java.util.List;
import java.util.function.IntPredicate;

/** A function's loops: node n is loop n - 1. */
record LoopHierarchy(CodeModule code, Words words) implements Hierarchy {
  @Override
  public int size(Function function) {
    return function.loops().size() + 1;
  }

  @Override
  public int parent(Function function, int node) {
    return function.loops().parent(node - 1) + 1;
  }

  @Override
  public int subtreeEnd(Function function, int node) {
    return node == 0 ? size(function) : function.loops().subtreeEnd(node - 1) + 1;
  }

  @Override
  public int[] selected(Function function, Selected selected) {
    int[] counts = new int[size(function)];
    counts[0] = (int) selected.rows(function).count();
    System.arraycopy(selected.countByLoop(function), 0, counts, 1, counts.length - 1);
    return counts;
  }

  @Override
  public IntPredicate matcher(Function function) {
    List<MachineLoop> loops = code.loops(function);
    return node -> {
      MachineLoop loop = loops.get(node - 1);
      Place place = Place.of(code, loop.position());
      return words.match(
          String.join(
              " ",
              loop.label(),
              code.scopeName(function, loop.scope()),
              place == null ? "" : place.brief(),
              loop.isVectorized() ? "vectorized" : "scalar",
              loop.isIrreducible() ? "irreducible" : ""));
    };
  }
}
