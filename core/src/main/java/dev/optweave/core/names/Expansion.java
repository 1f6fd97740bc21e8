package dev.optweave.core.names;

import java.util.Map;
import java.util.TreeMap;

/**
 * Estimates from above how far a C++ name grows. Each back-reference can double it, so 300
 * characters can ask for more memory than there is, and native code cannot be interrupted.
 */
final class Expansion {
  private static final long MAX_CHARACTERS = 1 << 26;
  private static final int MAX_INDEX_DIGITS = 3;

  private Expansion() {}

  /**
   * Substitutions are numbered in the order that they end (Itanium C++ ABI, 5.1.10). So none is
   * longer than all that stood before the first reference to it, or to a later one.
   */
  static boolean isModest(String mangled) {
    TreeMap<Integer, Long> substitutions = new TreeMap<>();
    TreeMap<Integer, Long> parameters = new TreeMap<>();
    long size = 0;
    for (int at = 0; at < mangled.length() && size <= MAX_CHARACTERS; at++) {
      char c = mangled.charAt(at);
      int index = c == 'S' || c == 'T' ? referenceAt(mangled, at + 1) : -1;
      if (index >= 0) {
        TreeMap<Integer, Long> bounds = c == 'S' ? substitutions : parameters;
        Map.Entry<Integer, Long> known = bounds.ceilingEntry(index);
        if (known == null) {
          bounds.put(index, size);
        }
        size += known == null ? size : known.getValue();
      }
      size++;
    }
    return size <= MAX_CHARACTERS;
  }

  /** The number that base-36 digits and an underscore spell here, or -1. */
  private static int referenceAt(String mangled, int start) {
    int number = 0;
    for (int at = start; at < mangled.length() && at <= start + MAX_INDEX_DIGITS; at++) {
      char c = mangled.charAt(at);
      if (c == '_') {
        return at == start ? 0 : number + 1;
      }
      int digit = c > 'Z' ? -1 : Character.digit(c, Character.MAX_RADIX);
      if (digit < 0) {
        break;
      }
      number = number * Character.MAX_RADIX + digit;
    }
    return -1;
  }
}
