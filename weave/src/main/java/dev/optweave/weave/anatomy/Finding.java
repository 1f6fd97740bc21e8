package dev.optweave.weave.anatomy;

import java.util.List;

/** A claim about a loop, with the rows of the instructions that prove it. */
public record Finding(Kind kind, String text, List<Integer> rows) {
  public enum Kind {
    VECTORIZED,
    IN_ORDER_REDUCTION,
    ALIAS_CHECK,
    UNROLLED,
    FULLY_UNROLLED,
    LIBRARY_CALL,
    TRIP_COUNT,
    PARALLEL,
    FISSION,
    FUSION,
    INTERCHANGE,
    TILING,
    UNROLL_AND_JAM,
    /** Any other change to the loop or its nest that the compiler recorded, such as unswitching. */
    RESTRUCTURED,
    PIPELINING,
    MULTIPLY_ADD,
    DIVIDE,
    GATHER,
    SPILL,
    CALL,
    PREFETCH,
    HOISTED
  }

  /** Such as "1 divide" or "2 divides". */
  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
