package dev.optweave.profile;

import org.jspecify.annotations.Nullable;

/** What a profile counts, such as cycles. */
public record Event(String name, Unit unit, Basis basis) {
  public enum Unit {
    COUNT,
    NANOSECONDS
  }

  /** How the counts were obtained. */
  public enum Basis {
    /** By an interrupt, which arrives some instructions after the one that was at fault. */
    SAMPLED,
    /** By hardware that names the very instruction. */
    PRECISE,
    SIMULATED
  }

  // Written out, because the generated methods are slow until the JVM has warmed up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Event it
        && name.equals(it.name)
        && unit == it.unit
        && basis == it.basis;
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
