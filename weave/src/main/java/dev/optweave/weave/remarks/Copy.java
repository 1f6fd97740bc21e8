package dev.optweave.weave.remarks;

import dev.optweave.binary.flow.Function;

/** A function (scope 0) or a call that was inlined into it; with scope -1, an unknown one. */
record Copy(Function function, int scope) {
  // A function's own equality would compare all its blocks.
  @Override
  public boolean equals(Object other) {
    return other instanceof Copy copy
        && copy.function.index() == function.index()
        && copy.scope == scope;
  }

  @Override
  public int hashCode() {
    return function.index() * 8191 + scope;
  }
}
