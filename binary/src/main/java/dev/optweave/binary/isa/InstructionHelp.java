package dev.optweave.binary.isa;

import dev.optweave.binary.isa.Operation.Category;

/**
 * An instruction explained.
 *
 * @param summary one sentence on what it does
 * @param width such as "256 bits: 4 x 64-bit floats"; empty if it works on no data
 * @param extension what the processor needs for it, such as base, AVX2 or SVE; "unknown" for bytes
 *     that are no instruction
 */
public record InstructionHelp(String summary, String width, Packing packing, String extension) {
  public enum Packing {
    SCALAR,
    PACKED,
    /** Branches, predicates, idioms that set a whole register to a constant, and the like. */
    NONE
  }

  public static final InstructionHelp INVALID =
      new InstructionHelp("These bytes are no known instruction.", "", Packing.NONE, "unknown");

  public static InstructionHelp of(String summary, Operation operation, String extension) {
    Packing packing =
        operation.packed()
            ? Packing.PACKED
            : operation.bits() > 0 && operation.elementBits() > 0 ? Packing.SCALAR : Packing.NONE;
    return new InstructionHelp(summary, width(operation), packing, extension);
  }

  private static String width(Operation operation) {
    int bits = operation.bits();
    int elementBits = operation.elementBits();
    if (bits == 0) {
      return "";
    }
    if (bits == Operation.SCALABLE && !operation.packed()) {
      return "scalable";
    }
    String whole = bits == Operation.SCALABLE ? "scalable (128 to 2048 bits)" : bits + " bits";
    String kind = elementKind(operation);
    if (!operation.packed()) {
      return kind.equals("floats") ? bits + "-bit float" : whole;
    }
    if (elementBits == 0) {
      return whole;
    }
    String count = bits == Operation.SCALABLE ? "" : bits / elementBits + " x ";
    return "%s: %s%d-bit %s".formatted(whole, count, elementBits, kind);
  }

  /** Only computation shows what the elements are: compilers move integers with movaps too. */
  private static String elementKind(Operation operation) {
    Category category = operation.category();
    boolean computes =
        category == Category.ARITHMETIC
            || category == Category.MULTIPLY_ADD
            || category == Category.DIVIDE
            || category == Category.COMPARE;
    return !computes ? "elements" : operation.floatingPoint() ? "floats" : "integers";
  }
}
