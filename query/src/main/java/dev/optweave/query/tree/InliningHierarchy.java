package dev.optweave.query.tree;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.words.Words;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Selected;
import java.util.BitSet;
import java.util.function.IntPredicate;

/** A function's inlined calls: its nodes are its scopes. */
final class InliningHierarchy implements Hierarchy {
  private final CodeModule code;
  private final BitSet matchingCallees = new BitSet();

  InliningHierarchy(CodeModule code, Words words) {
    this.code = code;
    if (!words.isEmpty()) {
      for (Callees.Callee callee : code.callees().all()) {
        matchingCallees.set(callee.index(), words.match(callee.declaration().qualifiedName()));
      }
    }
  }

  @Override
  public int size(Function function) {
    return code.attribution(function).size();
  }

  @Override
  public int parent(Function function, int node) {
    return code.attribution(function).parent(node);
  }

  @Override
  public int subtreeEnd(Function function, int node) {
    return code.attribution(function).subtreeEnd(node);
  }

  @Override
  public int[] selected(Function function, Selected selected) {
    return selected.countByScope(function);
  }

  @Override
  public IntPredicate matcher(Function function) {
    return node -> matchingCallees.get(code.callees().of(function, node).index());
  }
}
