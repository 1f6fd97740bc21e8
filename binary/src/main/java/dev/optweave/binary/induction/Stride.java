package dev.optweave.binary.induction;

/** How a value changes with each trip of a loop. The amount counts only where it is constant. */
public record Stride(Kind kind, long amount) {
  static final Stride NONE = new Stride(Kind.CONSTANT, 0);
  static final Stride UNKNOWN = new Stride(Kind.UNKNOWN, 0);
  static final Stride INDIRECT = new Stride(Kind.INDIRECT, 0);

  /** In the order in which one kind spoils a sum with another. */
  public enum Kind {
    CONSTANT,
    /** The same in every trip, but known only at run time. */
    VARIABLE,
    UNKNOWN,
    /** It depends on data that the loop loads. */
    INDIRECT
  }

  public boolean isInvariant() {
    return equals(NONE);
  }

  public boolean advances() {
    return kind == Kind.VARIABLE || amount != 0;
  }

  Stride plus(Stride other, long factor) {
    Kind worse = kind.compareTo(other.kind) >= 0 ? kind : other.kind;
    return new Stride(worse, worse == Kind.CONSTANT ? amount + other.amount * factor : 0);
  }
}
