package dev.optweave.compiler.remarks;

/** Why a compiler refused, as inferred from its text. */
public enum Cause {
  ALIASING("pointers may overlap"),
  DEPENDENCE("an iteration needs the result of an earlier one"),
  REDUCTION_ORDER("floating-point operations may not be reordered"),
  CALL("a call is in the way"),
  CONTROL_FLOW("branches, exits or inner loops are in the way"),
  TRIP_COUNT("the number of iterations is unknown or too small"),
  ACCESS_PATTERN("memory is accessed in an irregular pattern"),
  COST_MODEL("the compiler judged it not worth the cost"),
  OTHER("see the compiler's text");

  private final String plainWords;

  Cause(String plainWords) {
    this.plainWords = plainWords;
  }

  public String plainWords() {
    return plainWords;
  }
}
