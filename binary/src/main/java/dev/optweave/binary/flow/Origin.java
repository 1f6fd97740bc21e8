package dev.optweave.binary.flow;

/** How a function's extent is known. */
public enum Origin {
  /** Recorded in a symbol table. */
  SYMBOL,
  /** Recorded in the unwind tables, which have no names. */
  UNWIND,
  /** A stub of the procedure linkage table. */
  PLT,
  /** Inferred from the code alone. */
  INFERRED
}
