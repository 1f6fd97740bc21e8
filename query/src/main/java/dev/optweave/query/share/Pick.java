package dev.optweave.query.share;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.CodeModule;
import org.jspecify.annotations.Nullable;

/** A function of a module. */
record Pick(CodeModule code, int index) {
  Pick(CodeModule code, Function function) {
    this(code, function.index());
  }

  /** The one that holds a link-time address, if the module is here. */
  static @Nullable Pick at(@Nullable CodeModule code, long address) {
    int row = code == null || address < 0 ? -1 : code.instructions().rowAt(address);
    return code == null || row < 0 ? null : new Pick(code, code.code().functionOf(row));
  }

  Function function() {
    return code.functions().get(index);
  }

  String name() {
    return code.names().of(function());
  }
}
