package dev.optweave.query.advise;

/** What a change may break, from the least to the most. */
public enum Risk {
  NONE,
  /** The program needs a newer CPU. */
  PORTABILITY,
  /** Results stay the same, but errno or the floating-point exception flags may not. */
  ERROR_REPORTING,
  /** Floating-point results may change. */
  FLOATING_POINT,
  /** The program is wrong unless something holds that the compiler couldn't prove. */
  CORRECTNESS
}
