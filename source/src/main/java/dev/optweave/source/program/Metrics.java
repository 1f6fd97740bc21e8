package dev.optweave.source.program;

/**
 * What one function's own code shows. Fan-in and fan-out follow from {@link Calls}.
 *
 * @param lines from its first to its last, or {@link #UNKNOWN}
 * @param complexity McCabe's: 1, and 1 for each if, loop, case, handler, {@code ?:}, {@code &&} and
 *     {@code ||}
 * @param nesting the most branches and loops around any statement; an else-if adds none
 * @param operations its arithmetic operations, each counted with the {@link #weight} of its place
 */
public record Metrics(int lines, int complexity, int nesting, long operations) {
  public static final int UNKNOWN = -1;

  /** Deeper loops weigh no more, so that a whole program's sum stays exact in a double. */
  private static final int DEEPEST = 8;

  /** Each loop around an operation is taken to run ten times. */
  public static long weight(int loopDepth) {
    return Math.powExact(10L, Math.min(loopDepth, DEEPEST));
  }
}
