package dev.optweave.binary.isa;

/** An integer that an instruction computes, as an expression. */
public sealed interface Value {
  Value UNKNOWN = new Unknown();

  /** The sum, with constants folded and a zero left out. */
  static Value sum(Value left, Value right) {
    if (right instanceof Constant(long constant)) {
      return plus(left, constant);
    }
    return left instanceof Constant(long constant) ? plus(right, constant) : new Sum(left, right);
  }

  static Value plus(Value value, long addend) {
    if (value instanceof Constant(long constant)) {
      return new Constant(constant + addend);
    }
    return addend == 0 ? value : new Sum(value, new Constant(addend));
  }

  static Value times(Value value, long factor) {
    if (value instanceof Constant(long constant)) {
      return new Constant(constant * factor);
    }
    if (value instanceof Scaled(Value inner, long first)) {
      return first * factor == 1 ? inner : new Scaled(inner, first * factor);
    }
    return factor == 1 ? value : new Scaled(value, factor);
  }

  record Unknown() implements Value {}

  record Constant(long value) implements Value {}

  /** A general register. Reads and writes of its 32-bit half are not told apart from the whole. */
  record Register(int number) implements Value {}

  record Sum(Value left, Value right) implements Value {}

  /** A product with a constant, which also stands for a left shift or a negation. */
  record Scaled(Value value, long factor) implements Value {}

  record Masked(Value value, long mask) implements Value {}

  /** The low bytes of a value, sign-extended. Zero extension is {@link Masked}. */
  record SignExtended(Value value, int bytes) implements Value {}

  record Load(Value address, int bytes, boolean signed) implements Value {}
}
