package dev.optweave.query.flow;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.InputException;
import dev.optweave.weave.code.CodeModule;

/** Checks the numbers that a request took from an earlier answer. */
public final class Indexes {
  private Indexes() {}

  public static Function function(CodeModule code, int index) {
    return code.functions().get(check(code, "function", index, code.functions().size()));
  }

  static int check(CodeModule code, String what, int index, int count) {
    if (index < 0 || index >= count) {
      throw new InputException(code.id() + ": has no " + what + " " + index + "; reload the page");
    }
    return index;
  }
}
