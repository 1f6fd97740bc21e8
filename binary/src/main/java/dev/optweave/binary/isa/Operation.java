package dev.optweave.binary.isa;

import org.jspecify.annotations.Nullable;

/**
 * What an instruction does with data, read from that instruction alone.
 *
 * @param packed whether it works on several elements at once; false for addsd, movq and for zeroing
 *     idioms such as pxor of a register with itself
 * @param bits the width of the data it works on (64 for addsd, 256 for vaddpd ymm), 0 if it has
 *     none, or {@link #SCALABLE}
 * @param elementBits the width of one element, or 0 where the instruction doesn't say (pxor, ldr q)
 * @param memory the access that an operand names, if any; lea, nop and the like have none
 */
public record Operation(
    Category category,
    boolean packed,
    int bits,
    int elementBits,
    boolean floatingPoint,
    @Nullable Access memory) {

  /** The width of an SVE vector, which only the processor knows. */
  public static final int SCALABLE = -1;

  /**
   * A gather or scatter has the address of its scalar base and the size of one element.
   *
   * @param bytes of all the registers that are moved, or {@link Operation#SCALABLE}
   */
  public record Access(Value address, int bytes, boolean reads, boolean writes) {}

  public enum Category {
    /** Loads, stores and copies, masked ones too. */
    MOVE,
    /** Sums, products, minima, shifts, rounding, address arithmetic. */
    ARITHMETIC,
    MULTIPLY_ADD,
    /** Divisions and square roots. */
    DIVIDE,
    /** Bitwise operations and blends, which scalar floating-point code also does packed. */
    LOGIC,
    COMPARE,
    CONVERT,
    /** Moves between lanes: shuffles, broadcasts, inserts, extracts. */
    SHUFFLE,
    /** Gathers and scatters. */
    GATHER,
    PREFETCH,
    BRANCH,
    CALL,
    NOP,
    OTHER
  }
}
