package dev.optweave.binary.unwind;

import dev.optweave.core.Cursor;
import org.jspecify.annotations.Nullable;

/**
 * Where a function keeps a register of its caller (DWARF 5, 6.4.1). Rules form a list with the
 * latest first, so that the rows of a function share them.
 */
record Saved(
    int register, Where where, long operand, @Nullable Cursor expression, @Nullable Saved earlier) {
  enum Where {
    UNCHANGED,
    LOST,
    AT_OFFSET,
    IS_OFFSET,
    IN_REGISTER,
    AT_EXPRESSION,
    IS_EXPRESSION
  }
}
