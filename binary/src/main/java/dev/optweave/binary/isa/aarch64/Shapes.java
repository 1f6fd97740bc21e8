package dev.optweave.binary.isa.aarch64;

import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Category;

/** The common forms of an operation that doesn't touch memory. */
final class Shapes {
  private Shapes() {}

  static Operation integer(Category category, int bits) {
    return new Operation(category, false, bits, bits, false, null);
  }

  static Operation floating(Category category, int bits) {
    return new Operation(category, false, bits, bits, true, null);
  }

  /** Packed unless one element fills the width. */
  static Operation vector(Category category, int bits, int elementBits, boolean floatingPoint) {
    return new Operation(category, bits != elementBits, bits, elementBits, floatingPoint, null);
  }

  /** Sets a register to all zeros or all ones, as scalar code does too. */
  static Operation constantIdiom(int bits) {
    return new Operation(Category.LOGIC, false, bits, 0, false, null);
  }
}
