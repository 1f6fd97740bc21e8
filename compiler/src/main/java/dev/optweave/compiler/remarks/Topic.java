package dev.optweave.compiler.remarks;

/** The kind of optimization that a remark is about. */
public enum Topic {
  VECTORIZATION,
  /** Vectorization of straight-line code. */
  SLP,
  INLINING,
  UNROLLING,
  HOISTING,
  LOOP_NEST,
  /** A loop that was replaced by a library call or a closed form. */
  IDIOM,
  PREFETCHING,
  PIPELINING,
  PARALLELIZATION,
  OTHER
}
