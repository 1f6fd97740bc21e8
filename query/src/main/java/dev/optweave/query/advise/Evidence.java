package dev.optweave.query.advise;

/** One reason for a piece of advice, and how it is known. */
public record Evidence(Basis basis, String text) {
  public enum Basis {
    /** In a run. */
    MEASURED,
    /** By the compiler or the recorder. */
    RECORDED,
    /** From the binary and its sources. */
    INFERRED,
    /** By a model of the CPU. */
    ESTIMATED
  }
}
