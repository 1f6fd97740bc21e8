package dev.optweave.compiler.llvm;

/** YAML's plain, single-quoted and double-quoted scalars (YAML 1.2, 7.3). */
final class Scalars {
  private Scalars() {}

  /** Whether a single-quoted scalar goes on in the next line. */
  static boolean isOpen(String value) {
    int quotes = 0;
    for (int at = value.startsWith("'") ? 0 : -1; at >= 0; at = value.indexOf('\'', at + 1)) {
      quotes++;
    }
    return quotes % 2 == 1;
  }

  static String unquote(String value) {
    if (value.length() < 2 || value.charAt(0) != value.charAt(value.length() - 1)) {
      return value;
    }
    return switch (value.charAt(0)) {
      case '\'' -> value.substring(1, value.length() - 1).replace("''", "'");
      case '"' -> unescape(value.substring(1, value.length() - 1));
      default -> value;
    };
  }

  private static String unescape(String escaped) {
    StringBuilder text = new StringBuilder();
    int at = 0;
    while (at < escaped.length()) {
      char c = escaped.charAt(at++);
      if (c != '\\' || at == escaped.length()) {
        text.append(c);
        continue;
      }
      char code = escaped.charAt(at++);
      int digits = code == 'x' ? 2 : code == 'u' ? 4 : code == 'U' ? 8 : 0;
      int point = digits == 0 ? -1 : codePoint(escaped, at, at + digits);
      if (point >= 0) {
        text.appendCodePoint(point);
        at += digits;
      } else {
        text.append(code == 'n' || code == 'r' ? '\n' : code == 't' ? '\t' : code);
      }
    }
    return text.toString();
  }

  private static int codePoint(String text, int start, int end) {
    try {
      int point = end > text.length() ? -1 : Integer.parseInt(text, start, end, 16);
      return Character.isValidCodePoint(point) ? point : -1;
    } catch (NumberFormatException _) {
      return -1;
    }
  }
}
