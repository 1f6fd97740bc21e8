package dev.optweave.core.names;

import java.util.StringJoiner;

/** The names that gfortran, flang and Intel's compilers give to what a module holds. */
final class FortranNames {
  private FortranNames() {}

  /** Such as {@code module::procedure}, or the symbol itself if it is no such name. */
  static String demangle(String symbol) {
    if (symbol.startsWith("_Q")) {
      return flang(symbol);
    }
    int gnu = symbol.indexOf("_MOD_");
    if (gnu > 2 && symbol.startsWith("__") && gnu + 5 < symbol.length()) {
      String module = symbol.substring(2, gnu);
      if (isName(module.replace('.', '_'))) {
        return module.replace(".", "::") + "::" + symbol.substring(gnu + 5);
      }
    }
    int intel = symbol.indexOf("_mp_");
    if (intel > 0 && symbol.endsWith("_") && intel + 5 < symbol.length()) {
      String module = symbol.substring(0, intel);
      String member = symbol.substring(intel + 4, symbol.length() - 1);
      if (isName(module) && isName(member)) {
        return module + "::" + member;
      }
    }
    return symbol;
  }

  /**
   * Capital letters tag the lower-case names: Module, Submodule and host Function, and last a
   * Procedure, an Entity or an Entity that is Constant. The main program is a host without a name.
   */
  private static String flang(String symbol) {
    StringJoiner path = new StringJoiner("::");
    int at = 2;
    while (at < symbol.length()) {
      char tag = symbol.charAt(at);
      int start = at + (symbol.startsWith("EC", at) ? 2 : 1);
      at = start;
      while (at < symbol.length() && !Character.isUpperCase(symbol.charAt(at))) {
        at++;
      }
      String name = symbol.substring(start, at);
      if (tag == 'F' && name.isEmpty() && at < symbol.length()) {
        continue;
      }
      if (!isName(name) || (at == symbol.length() ? "PE" : "MSF").indexOf(tag) < 0) {
        return symbol;
      }
      path.add(name);
    }
    return path.length() == 0 ? symbol : path.toString();
  }

  private static boolean isName(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean letter = c >= 'a' && c <= 'z';
      if (!letter && (i == 0 || !(c == '_' || c == '$' || (c >= '0' && c <= '9')))) {
        return false;
      }
    }
    return !text.isEmpty();
  }
}
