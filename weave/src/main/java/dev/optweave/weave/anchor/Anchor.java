package dev.optweave.weave.anchor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function, or an inlined call, loop or variable inside one. URLs and notes hold these, never row
 * numbers.
 *
 * @param unit the compilation unit's file name, which tells static functions of one name apart
 * @param copy which of the functions with this symbol and unit, from 0
 * @param inlinePath the inlined calls that lead from the function to the place, outermost first
 * @param line 0 where it is unknown, as is the column
 * @param fingerprint of the line's text, to find the line again after an edit
 * @param ordinal which of the things that agree in all else, from 0, such as the machine loops of
 *     one source loop
 */
public record Anchor(
    String module,
    @Nullable String unit,
    String symbol,
    int copy,
    List<Call> inlinePath,
    @Nullable String file,
    int line,
    int column,
    @Nullable String fingerprint,
    int ordinal) {

  /** An inlined call, by its callee and site. The ordinal counts calls that agree in those. */
  public record Call(String callee, int line, int column, int ordinal) {}
}
