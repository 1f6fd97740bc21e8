package dev.optweave.compiler.gcc;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.CauseTable;
import java.util.List;

/** The causes behind gcc's messages. A message that is not listed says too little to name one. */
final class GccCauses {
  static final CauseTable LOOPS =
      new CauseTable()
          .add(
              Cause.CALL,
              """
              clobbers memory|function calls|function is not vectorizable|dr in a call|statement can throw
              simd clone|contains call|call in the loop""")
          .add(
              Cause.REDUCTION_ORDER,
              """
              in-order|fold-left|unsafe fp math|no reduc code for scalar code|not commutative/associative""")
          .add(
              Cause.ALIASING,
              """
              alias|can't determine dependence""")
          .add(
              Cause.DEPENDENCE,
              """
              dependence|def-use cycle|reduction used in loop|unsupported use in stmt|unsupported use of reduction
              unsupported pattern|live stmt|value used after loop|unsupported phi|relevant phi not supported|recurrence
              reduction:|reduction chain|double reduction|bad dist vector|nested cycle""")
          .add(
              Cause.COST_MODEL,
              """
              profit|more expensive|need to be peeled|not worthwhile|cost model|costings|optimizing for size|optimize for size
              would need a runtime|epilogue loop required|peeling or epilogue""")
          .add(
              Cause.TRIP_COUNT,
              """
              number of iterations|iteration count|niters|loop count|trip count|loop bound unknown|can't create required epilog
              inner-loop count not invariant|bad inner loop count""")
          .add(
              Cause.CONTROL_FLOW,
              """
              control flow|multiple exits|many exits|many bbs|early exit|early break|exit condition|loop exit|nested loops|inner loop
              outer loop|outerloop|outer-loop|latch block|incoming edges|empty loop|abnormal|if-conver|masked|loop form""")
          .add(
              Cause.ACCESS_PATTERN,
              """
              access pattern|bad data access|gather|scatter|strided|interleaving|elementwise|data ref analysis failed
              unaligned|data alignment|negative step|grouped|group of accesses|permut|bit-field|bitfield|volatile
              base object|base addr|evolution of|zero step|non-consecutive|peeling for gaps|data-ref|data ref in stmt""")
          .add(
              Cause.OTHER,
              "op not supported by target|conversion not supported|no optab|not supported by target");

  static final CauseTable INLINING =
      new CauseTable()
          .add(
              Cause.COST_MODEL,
              "limit reached|growth|would grow|unlikely|size|cold|not declared inline");

  private static final List<String> PASSING =
      List.of(
          "versioning for alias required",
          "reduc op not supported",
          "Build SLP failed",
          "Unknown misalignment",
          "bad loop form",
          "bad operation");

  private GccCauses() {}

  /** Whether gcc goes on after this failure, or only sums up another with it. */
  static boolean isPassing(String text) {
    return PASSING.stream().anyMatch(text::startsWith);
  }
}
