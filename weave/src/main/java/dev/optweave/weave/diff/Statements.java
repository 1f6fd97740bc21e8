package dev.optweave.weave.diff;

import dev.optweave.source.SourceLanguage;
import dev.optweave.source.SourceText;
import java.util.regex.Pattern;

/** The text of source lines apart from layout and comments, as far as one line shows those. */
public final class Statements {
  private static final Pattern C_COMMENT = Pattern.compile("//.*|/\\*.*?(?:\\*/|$)");
  private static final Pattern FORTRAN_COMMENT = Pattern.compile("!(?!\\$).*");
  private static final Pattern TOKEN = Pattern.compile("\\w+|\\S");
  private static final Pattern BLANKS = Pattern.compile("\\s+");

  private Statements() {}

  /** A line without its comments and indentation. */
  public static String at(SourceText text, int line) {
    String whole = text.line(line);
    if (text.language() == SourceLanguage.FORTRAN_FIXED
        && !whole.isEmpty()
        && "cC*".indexOf(whole.charAt(0)) >= 0
        && !whole.startsWith("$", 1)) {
      return "";
    }
    return (isFortran(text) ? FORTRAN_COMMENT : C_COMMENT).matcher(whole).replaceAll("").strip();
  }

  /** Equal for statements that differ only in white space. */
  public static String key(String statement) {
    return BLANKS.matcher(statement).replaceAll("");
  }

  /**
   * A bit for each column where a token starts, as {@link Footprint} counts them. 0 for Fortran.
   */
  static long tokenColumns(SourceText text, int line) {
    return isFortran(text)
        ? 0
        : TOKEN
            .matcher(text.line(line))
            .results()
            .mapToLong(it -> it.start() + 1 < Long.SIZE ? 1L << (it.start() + 1) : 1)
            .reduce(0, (a, b) -> a | b);
  }

  static boolean isFortran(SourceText text) {
    return text.language().isFortran();
  }
}
