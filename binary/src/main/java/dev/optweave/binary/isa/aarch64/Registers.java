package dev.optweave.binary.isa.aarch64;

import dev.optweave.binary.isa.Value;
import java.util.Locale;

/**
 * The DWARF numbers of registers (aadwarf64, "DWARF register names"). Compilers describe an SVE
 * register by the number of the NEON register that is its low end, and so do we.
 */
final class Registers {
  static final int FRAME = 29;
  static final int LINK = 30;
  static final int SP = 31;

  /** In most operands, the encoding of sp means a register that reads as zero. */
  static final int ZERO = 31;

  private static final int PC = 32;
  private static final int P0 = 48;
  private static final int V0 = 64;
  private static final int Z0 = 96;

  private Registers() {}

  static boolean isCallerSaved(int number) {
    return number <= 18 || number == LINK;
  }

  static Value orZero(int encoded) {
    return encoded == ZERO ? new Value.Constant(0) : new Value.Register(encoded);
  }

  static Value orStackPointer(int encoded) {
    return new Value.Register(encoded);
  }

  /** A register extended by an option from uxtb (0) to sxtx (7). */
  static Value extended(int encoded, int option) {
    Value value = orZero(encoded);
    int bytes = 1 << (option & 3);
    if (bytes == 8 || encoded == ZERO) {
      return value;
    }
    if (option >= 4) {
      return new Value.SignExtended(value, bytes);
    }
    return bytes == 4 ? value : new Value.Masked(value, Bits.ones(8 * bytes));
  }

  static String name(int number) {
    if (number >= 0 && number <= PC) {
      return number == SP ? "sp" : number == PC ? "pc" : "x" + number;
    }
    if (number >= P0 && number < V0) {
      return "p" + (number - P0);
    }
    if (number >= V0 && number < Z0 + 32) {
      return number < Z0 ? "v" + (number - V0) : "z" + (number - Z0);
    }
    return "reg" + number;
  }

  static int number(String anyCase) {
    String name = anyCase.toLowerCase(Locale.ROOT);
    return switch (name) {
      case "sp", "wsp" -> SP;
      case "fp" -> FRAME;
      case "lr" -> LINK;
      case "pc" -> PC;
      default -> numbered(name);
    };
  }

  private static int numbered(String name) {
    if (name.length() < 2
        || name.length() > 3
        || !name.chars().skip(1).allMatch(c -> c >= '0' && c <= '9')) {
      return -1;
    }
    int index = Integer.parseInt(name.substring(1));
    return switch (name.charAt(0)) {
      case 'x', 'w' -> index < SP ? index : -1;
      case 'b', 'h', 's', 'd', 'q', 'v', 'z' -> index < 32 ? V0 + index : -1;
      case 'p' -> index < 16 ? P0 + index : -1;
      default -> -1;
    };
  }
}
