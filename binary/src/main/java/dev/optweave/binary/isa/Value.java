package dev.optweave.binary.isa;

/** An integer that an instruction computes, as an expression. */
public sealed interface Value {
  Value UNKNOWN = new Unknown();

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
