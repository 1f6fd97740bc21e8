package dev.optweave.compiler.transformed;

import java.util.List;

/**
 * A line of a function's transformed source, without what serves only the debugger.
 *
 * @param text a label's is the name by which jumps refer to it
 * @param note what the compiler says of a block, or ""
 * @param isVector whether it makes or uses a value of a vector type
 * @param places its own, then the calls that it was inlined through, which GIMPLE doesn't give
 */
public record Statement(
    Kind kind, String text, String note, boolean isVector, List<SourceLine> places) {
  private static final int LONGEST_TEXT = 600;

  public enum Kind {
    SIGNATURE,
    LABEL,
    OPERATION
  }

  public Statement {
    text = shortened(text);
    note = shortened(note);
  }

  static Statement signature(String text) {
    return new Statement(Kind.SIGNATURE, text, "", false, List.of());
  }

  static Statement label(String name, String note) {
    return new Statement(Kind.LABEL, name, note, false, List.of());
  }

  private static String shortened(String text) {
    return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "…";
  }
}
