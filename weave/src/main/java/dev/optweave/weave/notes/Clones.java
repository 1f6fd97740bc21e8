package dev.optweave.weave.notes;

import java.util.regex.Pattern;

/** The names that compilers give their specialized or renamed copies of a function. */
final class Clones {
  private static final Pattern SUFFIX =
      Pattern.compile(
          "\\.(isra|constprop|part|lto_priv|localalias|llvm|specialized|argprom|__uniq)(\\.\\d+)?");

  private Clones() {}

  /** The symbol of the function that this one is a copy of, or else its own. */
  static String origin(String symbol) {
    return symbol.indexOf('.') < 0 ? symbol : SUFFIX.matcher(symbol).replaceAll("");
  }
}
