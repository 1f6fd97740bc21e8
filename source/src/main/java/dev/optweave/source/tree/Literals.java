package dev.optweave.source.tree;

import java.math.BigInteger;
import java.util.Locale;

/** Spells a literal the same whether it was written or came out of a macro. */
final class Literals {
  /** More digits than any integer type holds. */
  private static final int LONGEST_NUMBER = 200;

  private Literals() {}

  static String canonical(Kind kind, String value) {
    if (value.length() > LONGEST_NUMBER) {
      return value;
    }
    String digits = value.replace("'", "").toLowerCase(Locale.ROOT);
    try {
      return switch (kind) {
        case INTEGER -> integer(digits.replaceFirst("[ulz]+$", "")).toString();
        case FLOATING -> String.valueOf(Double.parseDouble(digits.replaceFirst("l$", "")));
        case BOOLEAN -> value.equals("1") ? "true" : value.equals("0") ? "false" : value;
        case CHARACTER -> value.matches("'.'") ? String.valueOf((int) value.charAt(1)) : value;
        default -> value;
      };
    } catch (NumberFormatException _) {
      return value;
    }
  }

  private static BigInteger integer(String digits) {
    if (digits.startsWith("0x") || digits.startsWith("0b")) {
      return new BigInteger(digits.substring(2), digits.charAt(1) == 'x' ? 16 : 2);
    }
    return new BigInteger(digits, digits.startsWith("0") ? 8 : 10);
  }
}
