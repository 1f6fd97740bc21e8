package dev.optweave.binary.induction;

/** An integer that can't be taken apart into a sum. */
public sealed interface Atom {
  /** What a register held where the evaluation began. */
  record Start(int register) implements Atom {}

  /** What memory held there. The depth counts the loads that the address needs, and this one. */
  record Memory(Linear address, int depth) implements Atom {}

  /** What an instruction computed in some other way; or, at a join, one of several values. */
  record Result(int row, int register, boolean isFromData) implements Atom {}
}
