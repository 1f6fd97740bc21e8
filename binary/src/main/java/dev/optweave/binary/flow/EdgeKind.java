package dev.optweave.binary.flow;

/** Why control can pass from one block to another. */
public enum EdgeKind {
  FALL_THROUGH,
  JUMP,
  /** A conditional jump that is taken. */
  BRANCH,
  /** An entry of a jump table. */
  TABLE,
  /** From a call to its landing pad. */
  EXCEPTION,
  /** From an indirect jump whose table wasn't found, to a block that nothing else reaches. */
  GUESSED
}
