package dev.optweave.binary.isa.aarch64;

import static dev.optweave.binary.isa.aarch64.Bits.bit;
import static dev.optweave.binary.isa.aarch64.Bits.field;
import static dev.optweave.binary.isa.aarch64.Bits.signed;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import org.jspecify.annotations.Nullable;

/** Control flow, and the addresses that are relative to an instruction's own. */
final class Branches {
  private static final int NOP = 0xd503_201f;
  private static final int ALWAYS = 0b1110;
  private static final String[] CONDITIONS =
      "eq ne hs lo mi pl vs vc hi ls ge lt gt le al nv".split(" ", -1);

  private Branches() {}

  static Flow flow(int word) {
    return switch (Group.of(word)) {
      case CONTROL -> controlFlow(word);
      case OTHER -> word >>> 16 == 0 ? Flow.TRAP : Group.isSme(word) ? Flow.NEXT : Flow.INVALID;
      default -> Flow.NEXT;
    };
  }

  private static Flow controlFlow(int word) {
    if (isUnconditional(word)) {
      return bit(word, 31) ? Flow.CALL : Flow.JUMP;
    }
    if (isOnZero(word) || isOnBit(word) || isOnComparison(word)) {
      return Flow.CONDITIONAL_JUMP;
    }
    return switch (word >>> 24) {
      case 0x54 -> field(word, 3, 0) >= ALWAYS ? Flow.JUMP : Flow.CONDITIONAL_JUMP;
      case 0x55 -> (word & 0x00c0_001f) == 0x1f ? Flow.RETURN : Flow.INVALID; // retaasppc
      case 0xd4 -> field(word, 23, 21) == 1 || field(word, 23, 21) == 2 ? Flow.TRAP : Flow.NEXT;
      case 0xd5 -> word == NOP ? Flow.NOP : Flow.NEXT;
      case 0xd6, 0xd7 -> registerFlow(word);
      default -> Flow.INVALID;
    };
  }

  /** The forms that authenticate the pointer differ in bits that don't matter here. */
  private static Flow registerFlow(int word) {
    if (field(word, 20, 12) != 0b1_1111_0000) {
      return Flow.INVALID;
    }
    return switch (field(word, 24, 21)) {
      case 0b0000, 0b1000 -> Flow.INDIRECT_JUMP;
      case 0b0001, 0b1001 -> Flow.INDIRECT_CALL;
      case 0b0010, 0b0100, 0b0101 -> Flow.RETURN;
      default -> Flow.INVALID;
    };
  }

  static long target(int word, long address) {
    if (isUnconditional(word)) {
      return address + 4 * signed(word, 25, 0);
    }
    if (isOnFlags(word) || isOnZero(word)) {
      return address + 4 * signed(word, 23, 5);
    }
    if (isOnBit(word)) {
      return address + 4 * signed(word, 18, 5);
    }
    return isOnComparison(word) ? address + 4 * signed(word, 13, 5) : Decoder.NO_ADDRESS;
  }

  /** What adr or a load from a literal pool names. */
  static long dataAddress(int word, long address) {
    if ((word & 0x9f00_0000) == 0x1000_0000) {
      return address + distance(word);
    }
    return (word & 0x3b00_0000) == 0x1800_0000
        ? address + 4 * signed(word, 23, 5)
        : Decoder.NO_ADDRESS;
  }

  static boolean isAdrp(int word) {
    return (word & 0x9f00_0000) == 0x9000_0000;
  }

  static long page(int adrp, long address) {
    return (address & -4096) + 4096 * distance(adrp);
  }

  private static long distance(int word) {
    return 4 * signed(word, 23, 5) + field(word, 30, 29);
  }

  /** The text of the plain branches, with a place held for the target, or null for other words. */
  static @Nullable String text(int word) {
    String suffix = bit(word, 24) ? "nz " : "z ";
    String register = (bit(word, 31) ? "x" : "w") + (Bits.rd(word) == 31 ? "zr" : Bits.rd(word));
    if (isUnconditional(word)) {
      return bit(word, 31) ? "bl 0" : "b 0";
    }
    if (isOnFlags(word)) {
      return (bit(word, 4) ? "bc." : "b.") + CONDITIONS[field(word, 3, 0)] + " 0";
    }
    if (isOnZero(word)) {
      return "cb" + suffix + register + ", 0";
    }
    if (isOnBit(word)) {
      int position = field(word, 31, 31) << 5 | field(word, 23, 19);
      return "tb%s%s, #0x%x, 0".formatted(suffix, register, position);
    }
    return switch (word & ~(31 << 5)) {
      case 0xd61f_0000 -> "br x" + Bits.rn(word);
      case 0xd63f_0000 -> "blr x" + Bits.rn(word);
      case 0xd65f_0000 -> Bits.rn(word) == Registers.LINK ? "ret" : "ret x" + Bits.rn(word);
      default -> word == NOP ? "nop" : null;
    };
  }

  /** b.cond and bc.cond. */
  static boolean isOnFlags(int word) {
    return word >>> 24 == 0x54;
  }

  /** b and bl. */
  private static boolean isUnconditional(int word) {
    return (word & 0x7c00_0000) == 0x1400_0000;
  }

  /** cbz and cbnz. */
  static boolean isOnZero(int word) {
    return (word & 0x7e00_0000) == 0x3400_0000;
  }

  /** tbz and tbnz. */
  private static boolean isOnBit(int word) {
    return (word & 0x7e00_0000) == 0x3600_0000;
  }

  /** cbgt and its kin (FEAT_CMPBR). */
  private static boolean isOnComparison(int word) {
    return (word & 0x7e00_0000) == 0x7400_0000;
  }
}
