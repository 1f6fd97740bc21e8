package dev.optweave.compiler.remarks;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a compiler said.
 *
 * @param compiler gcc, llvm, intel or nvidia
 * @param text in the compiler's words
 * @param cause of every refusal, and of a note that explains one
 * @param symbol the function that was being compiled: its linkage name, if the format has that
 * @param callee of a remark on inlining
 * @param line 0 where unknown, as is the column
 * @param inlinedAt the calls through which the place was inlined, innermost first, if recorded
 * @param repeats how often it was said
 */
public record Remark(
    String compiler,
    Topic topic,
    Outcome outcome,
    String pass,
    String text,
    @Nullable Cause cause,
    @Nullable String symbol,
    @Nullable String callee,
    @Nullable String file,
    int line,
    int column,
    List<Site> inlinedAt,
    Map<Detail, Long> details,
    int repeats) {

  public boolean has(Detail detail) {
    return details.containsKey(detail);
  }

  public Remark withRepeats(int count) {
    return count == repeats
        ? this
        : new Remark(
            compiler, topic, outcome, pass, text, cause, symbol, callee, file, line, column,
            inlinedAt, details, count);
  }

  public Remark withCause(Cause better) {
    return new Remark(
        compiler, topic, outcome, pass, text, better, symbol, callee, file, line, column, inlinedAt,
        details, repeats);
  }
}
