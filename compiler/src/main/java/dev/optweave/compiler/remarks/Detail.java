package dev.optweave.compiler.remarks;

/** A fact in a remark that programs can use. One that is only true or false has the value 1. */
public enum Detail {
  VECTOR_BITS,
  /** Source iterations in one vector iteration; with scalable vectors, the least number. */
  LANES,
  INTERLEAVE,
  /** Copies of the body. */
  UNROLL,
  FULLY_UNROLLED,
  TRIP_COUNT,
  ESTIMATED_TRIP_COUNT,
  ALIAS_VERSIONED,
  PEELED,
  /** The remark is about a remainder, peeled or fallback copy, not about the main loop. */
  REMAINDER,
  IN_ORDER_REDUCTION,
  /** Into how many parts; 1 where the compiler doesn't say. */
  FISSION,
  FUSION,
  INTERCHANGE,
  TILE_SIZE,
  /** The factor. */
  UNROLL_AND_JAM,
  MEMSET,
  MEMCPY,
  /** Of a refusal that stands at its loop: the line, in the same file, that was in the way. */
  STATEMENT_LINE
}
