package dev.optweave.profile;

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
}
