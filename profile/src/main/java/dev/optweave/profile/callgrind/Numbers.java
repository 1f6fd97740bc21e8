package dev.optweave.profile.callgrind;

/** The numbers of one line, in decimal or after 0x in hexadecimal. */
final class Numbers {
  private final String line;
  private int at;

  Numbers(String line, int from) {
    this.line = line;
    at = from;
  }

  boolean hasMore() {
    while (at < line.length() && isBlank(line.charAt(at))) {
      at++;
    }
    return at < line.length();
  }

  /** A position, which may be given as a difference from the last. */
  long position(long last) {
    char sign = hasMore() ? line.charAt(at) : ' ';
    if (sign != '*' && sign != '+' && sign != '-') {
      return count();
    }
    at++;
    return sign == '*' ? last : sign == '+' ? last + count() : last - count();
  }

  /** Throws NumberFormatException unless there is one. Old cachegrinds write a dot for 0. */
  long count() {
    int start = hasMore() ? at : line.length();
    while (at < line.length() && !isBlank(line.charAt(at))) {
      at++;
    }
    if (line.startsWith("0x", start)) {
      return Long.parseUnsignedLong(line, start + 2, at, 16);
    }
    return at == start + 1 && line.charAt(start) == '.'
        ? 0
        : Long.parseUnsignedLong(line, start, at, 10);
  }

  private static boolean isBlank(char c) {
    return c == ' ' || c == '\t';
  }
}
