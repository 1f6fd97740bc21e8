package dev.optweave.source.tree;

/** The operator of a UNARY or BINARY node. Saved models hold the ordinals. */
public enum Operator {
  /** Also an operator inside a macro, where libclang before 17 doesn't tell. */
  NONE(""),
  MEMBER_POINTER(".*"),
  ARROW_POINTER("->*"),
  MULTIPLY("*"),
  DIVIDE("/"),
  REMAINDER("%"),
  ADD("+"),
  SUBTRACT("-"),
  SHIFT_LEFT("<<"),
  SHIFT_RIGHT(">>"),
  COMPARE("<=>"),
  LESS("<"),
  GREATER(">"),
  LESS_EQUAL("<="),
  GREATER_EQUAL(">="),
  EQUAL("=="),
  NOT_EQUAL("!="),
  BIT_AND("&"),
  BIT_XOR("^"),
  BIT_OR("|"),
  AND("&&"),
  OR("||"),
  ASSIGN("="),
  MULTIPLY_ASSIGN("*="),
  DIVIDE_ASSIGN("/="),
  REMAINDER_ASSIGN("%="),
  ADD_ASSIGN("+="),
  SUBTRACT_ASSIGN("-="),
  SHIFT_LEFT_ASSIGN("<<="),
  SHIFT_RIGHT_ASSIGN(">>="),
  BIT_AND_ASSIGN("&="),
  BIT_XOR_ASSIGN("^="),
  BIT_OR_ASSIGN("|="),
  COMMA(","),
  POST_INCREMENT("++"),
  POST_DECREMENT("--"),
  PRE_INCREMENT("++"),
  PRE_DECREMENT("--"),
  ADDRESS_OF("&"),
  DEREFERENCE("*"),
  PLUS("+"),
  NEGATE("-"),
  COMPLEMENT("~"),
  NOT("!"),
  REAL("__real__"),
  IMAGINARY("__imag__"),
  EXTENSION("__extension__"),
  AWAIT("co_await");

  private final String spelling;

  Operator(String spelling) {
    this.spelling = spelling;
  }

  public String spelling() {
    return spelling;
  }

  /** Plain or compound. */
  public boolean isAssignment() {
    return compareTo(ASSIGN) >= 0 && compareTo(BIT_OR_ASSIGN) <= 0;
  }

  /** ++ or --, before or after. */
  public boolean isStep() {
    return compareTo(POST_INCREMENT) >= 0 && compareTo(PRE_DECREMENT) <= 0;
  }
}
