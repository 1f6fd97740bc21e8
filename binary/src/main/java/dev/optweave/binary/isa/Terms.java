package dev.optweave.binary.isa;

import java.util.List;

/** Takes sums apart. */
public final class Terms {
  private Terms() {}

  /**
   * Adds the terms of a sum that aren't constant to a list, and returns the total of the others.
   */
  public static long split(Value value, List<Value> terms) {
    return switch (value) {
      case Value.Constant(long number) -> number;
      case Value.Sum(Value left, Value right) -> split(left, terms) + split(right, terms);
      case Value.Scaled(Value inner, long factor) when factor == 1 -> split(inner, terms);
      default -> {
        terms.add(value);
        yield 0;
      }
    };
  }
}
