package dev.optweave.compiler.gcc;

import org.jspecify.annotations.Nullable;

/** The line with which gcc's dumps start each function. */
final class DumpHeading {
  private static final String START = ";; Function ";

  private DumpHeading() {}

  static boolean starts(String head) {
    return head.startsWith(START);
  }

  /** The symbol in ";; Function name (symbol, funcdef_no=…", or null for any other line. */
  static @Nullable String symbol(String line) {
    int end = line.startsWith(START) ? line.lastIndexOf(", funcdef_no=") : -1;
    return end < 0 ? null : line.substring(line.lastIndexOf('(', end) + 1, end).replace("*", "");
  }
}
