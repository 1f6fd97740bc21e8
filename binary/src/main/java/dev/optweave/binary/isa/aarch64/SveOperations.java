package dev.optweave.binary.isa.aarch64;

import static dev.optweave.binary.isa.Operation.Category.ARITHMETIC;
import static dev.optweave.binary.isa.Operation.Category.COMPARE;
import static dev.optweave.binary.isa.Operation.Category.CONVERT;
import static dev.optweave.binary.isa.Operation.Category.DIVIDE;
import static dev.optweave.binary.isa.Operation.Category.LOGIC;
import static dev.optweave.binary.isa.Operation.Category.MOVE;
import static dev.optweave.binary.isa.Operation.Category.MULTIPLY_ADD;
import static dev.optweave.binary.isa.Operation.Category.OTHER;
import static dev.optweave.binary.isa.Operation.Category.SHUFFLE;
import static dev.optweave.binary.isa.Operation.SCALABLE;
import static dev.optweave.binary.isa.aarch64.Bits.bit;
import static dev.optweave.binary.isa.aarch64.Bits.field;

import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Category;

/** The operations of SVE and SVE2. Those on predicates and counts alone are not packed. */
final class SveOperations {
  private SveOperations() {}

  static Operation of(int word) {
    if (bit(word, 31)) {
      return SveTransfers.of(word);
    }
    if (writesGeneral(word)) {
      return word >>> 24 == 0x05
          ? Shapes.integer(SHUFFLE, size(word))
          : Shapes.integer(ARITHMETIC, 64);
    }
    return switch (word >>> 24) {
      case 0x04 -> bit(word, 21) ? unpredicated(word) : predicated(word);
      case 0x05 -> bit(word, 21) ? permutation(word) : constant(word);
      case 0x24 -> integers(COMPARE, size(word));
      case 0x25 -> predicateOrImmediate(word);
      case 0x44 -> product(word);
      case 0x45 -> wideningOrNarrowing(word);
      case 0x64 -> floatProduct(word);
      default -> floating(word);
    };
  }

  static boolean writesGeneral(int word) {
    return (word & 0xff20_f000) == 0x0420_5000 // addvl, addpl, rdvl
        || (word & 0xff20_e000) == 0x0420_e000 // cntd, incd, uqdecd...
        || (word & 0xff2e_e000) == 0x0520_a000 // lasta, lastb, clasta, clastb
        || (word & 0xff38_c000) == 0x2520_8000 // cntp
        || (word & 0xff38_f800) == 0x2528_8800; // incp, sqdecp...
  }

  static boolean setsFlags(int word) {
    if (word >>> 24 != 0x25) {
      return word >>> 24 == 0x24 || (word & 0xffa0_e000) == 0x4520_8000; // Comparisons; match.
    }
    if (bit(word, 21)) { // while and cterm, but not psel, pext or ptrue of a counter.
      return field(word, 15, 14) == 0
          || (field(word, 15, 14) == 1 && bit(word, 4) && field(word, 13, 12) != 0b11);
    }
    if (!bit(word, 14)) {
      return true; // Comparisons with an immediate.
    }
    if (bit(word, 20) && bit(word, 15) && bit(word, 16)) {
      return !bit(word, 12); // pnext and ptrues, but not rdffr.
    }
    return bit(word, 22) && (word & 0xff3f_fc00) != 0x2518_e000; // The S bit, except in ptrue.
  }

  private static Operation predicated(int word) {
    int kind = field(word, 20, 19);
    return switch (field(word, 15, 13)) {
      case 0b000 ->
          integers(
              kind == 0b11 ? LOGIC : field(word, 20, 18) == 0b101 ? DIVIDE : ARITHMETIC,
              size(word));
      case 0b001 -> integers(kind == 0b10 ? MOVE : kind == 0b11 ? LOGIC : ARITHMETIC, size(word));
      case 0b100 -> // Shifts; an immediate shares its field with the size.
          integers(ARITHMETIC, bit(word, 20) ? size(word) : shiftSize(word, 8));
      case 0b101 ->
          switch (field(word, 19, 16)) {
            case 0, 1, 2, 3, 4, 5 -> integers(CONVERT, size(word));
            case 11, 14 -> integers(LOGIC, size(word));
            case 12, 13 -> floats(ARITHMETIC, size(word));
            default -> integers(ARITHMETIC, size(word));
          };
      default -> integers(MULTIPLY_ADD, size(word));
    };
  }

  private static Operation unpredicated(int word) {
    return switch (field(word, 15, 12)) {
      case 0b0011 -> logic(word);
      case 0b1001 -> integers(ARITHMETIC, shiftSize(word, 19));
      case 0b1010 -> integers(ARITHMETIC, field(word, 23, 22) == 0b10 ? 32 : 64); // adr
      case 0b1011 -> field(word, 11, 10) == 3 ? integers(MOVE, 0) : floats(ARITHMETIC, size(word));
      default -> integers(ARITHMETIC, size(word));
    };
  }

  private static Operation logic(int word) {
    boolean sameSources = field(word, 11, 10) == 0 && Bits.rn(word) == Bits.rm(word);
    if (sameSources && bit(word, 23)) { // eor, bic
      return Shapes.constantIdiom(SCALABLE);
    }
    return integers(sameSources ? MOVE : LOGIC, 0);
  }

  private static Operation constant(int word) {
    if (!bit(word, 20)) { // With a bit mask: orr, eor, and, dupm.
      return integers(field(word, 23, 22) == 0b11 ? MOVE : LOGIC, 0);
    }
    return Shapes.vector(MOVE, SCALABLE, size(word), bit(word, 15));
  }

  private static Operation permutation(int word) {
    return switch (field(word, 15, 13)) {
      case 0b000 -> integers(SHUFFLE, 0);
      case 0b001 -> {
        if (field(word, 12, 10) == 0) { // dup of an element
          yield integers(SHUFFLE, 8 * Integer.lowestOneBit(field(word, 20, 16) | 16));
        }
        boolean unpacks = field(word, 12, 10) == 0b110 && field(word, 20, 18) == 0b100;
        yield integers(unpacks ? CONVERT : SHUFFLE, size(word));
      }
      case 0b010 -> predicate(SHUFFLE, size(word));
      case 0b110, 0b111 -> integers(LOGIC, size(word)); // sel
      default ->
          (word & 0x0016_2000) == 0x0002_0000 // lasta and clasta to a scalar register
              ? Shapes.integer(SHUFFLE, size(word))
              : integers(SHUFFLE, size(word));
    };
  }

  private static Operation predicateOrImmediate(int word) {
    if (!bit(word, 21)) {
      boolean sized = (word & 0x003e_fc00) == 0x0018_e000; // ptrue
      return bit(word, 14)
          ? predicate(LOGIC, sized ? size(word) : 0)
          : integers(COMPARE, size(word));
    }
    if (!bit(word, 15)) {
      return predicate(COMPARE, size(word));
    }
    if (!bit(word, 14)) { // incp of a vector; writes to the first-fault register.
      return bit(word, 12) ? predicate(MOVE, 0) : integers(ARITHMETIC, size(word));
    }
    if (field(word, 20, 19) != 0b11) {
      return integers(ARITHMETIC, size(word));
    }
    boolean uniform = field(word, 12, 5) == 0 || field(word, 13, 5) == 0xff;
    return uniform && !bit(word, 16)
        ? Shapes.constantIdiom(SCALABLE)
        : Shapes.vector(MOVE, SCALABLE, size(word), bit(word, 16));
  }

  private static Operation product(int word) {
    if (bit(word, 21)) {
      boolean complex = field(word, 15, 13) == 0b011; // Its index names a pair of elements.
      return integers(
          field(word, 15, 14) == 0b11 ? ARITHMETIC : MULTIPLY_ADD,
          complex ? size(word) / 2 : indexedSize(word));
    }
    return integers(bit(word, 15) ? ARITHMETIC : MULTIPLY_ADD, size(word));
  }

  private static Operation wideningOrNarrowing(int word) {
    if (!bit(word, 21)) {
      return switch (field(word, 15, 11)) {
        case 0b10011 -> integers(MULTIPLY_ADD, 32); // Matrices.
        case 0b10100, 0b10101 -> integers(ARITHMETIC, 2 * shiftSize(word, 19));
        case 0b11010 -> integers(ARITHMETIC, bit(word, 22) ? 64 : 32); // adclb
        case 0b11100, 0b11101, 0b11110 -> integers(ARITHMETIC, shiftSize(word, 19));
        default -> integers(ARITHMETIC, size(word));
      };
    }
    return switch (field(word, 15, 13)) {
      case 0b000, 0b001 -> integers(ARITHMETIC, 2 * shiftSize(word, 19));
      case 0b010 -> integers(CONVERT, 2 * shiftSize(word, 19));
      case 0b011 -> integers(ARITHMETIC, size(word));
      case 0b111 -> integers(OTHER, 0); // Ciphers.
      default -> integers(COMPARE, size(word)); // Matches and histograms.
    };
  }

  private static Operation floatProduct(int word) {
    if (bit(word, 21)) {
      return switch (field(word, 15, 12)) {
        case 0b0000 -> floats(MULTIPLY_ADD, indexedSize(word));
        case 0b0001 -> floats(MULTIPLY_ADD, size(word) / 2); // fcmla
        case 0b0010 -> floats(ARITHMETIC, indexedSize(word));
        case 0b1110 -> floats(MULTIPLY_ADD, Math.max(32, size(word))); // Matrices.
        default -> floats(MULTIPLY_ADD, 32); // Widening products.
      };
    }
    return switch (field(word, 15, 13)) {
      case 0b100 -> floats(ARITHMETIC, size(word));
      case 0b101 -> floats(CONVERT, size(word) == 32 ? 32 : 64);
      default -> floats(MULTIPLY_ADD, size(word));
    };
  }

  private static Operation floating(int word) {
    if (bit(word, 21)) {
      return floats(MULTIPLY_ADD, size(word));
    }
    return switch (field(word, 15, 13)) {
      case 0b000 -> floats(ARITHMETIC, size(word));
      case 0b001 -> floats(field(word, 20, 19) == 0b10 ? COMPARE : ARITHMETIC, size(word));
      case 0b100 -> floats(field(word, 20, 17) == 0b0110 ? DIVIDE : ARITHMETIC, size(word));
      case 0b101 -> floatUnary(word);
      default -> floats(COMPARE, size(word));
    };
  }

  private static Operation floatUnary(int word) {
    int size = size(word);
    if (!bit(word, 20)) {
      return field(word, 19, 18) == 0b10
          ? floats(CONVERT, size == 32 ? 32 : 64)
          : floats(field(word, 19, 16) == 0b1101 ? DIVIDE : ARITHMETIC, size);
    }
    int integerBits = 8 << field(word, 18, 17);
    return size == 8 // flogb
        ? floats(ARITHMETIC, integerBits)
        : floats(CONVERT, Math.max(size, integerBits));
  }

  private static int size(int word) {
    return 8 << field(word, 23, 22);
  }

  private static int indexedSize(int word) {
    return bit(word, 23) ? size(word) : 16;
  }

  /** The highest bit of tszh:tszl, whose low part is at a position that the class decides. */
  private static int shiftSize(int word, int low) {
    return 8 * Integer.highestOneBit(field(word, 23, 22) << 2 | field(word, low + 1, low));
  }

  private static Operation integers(Category category, int elementBits) {
    return Shapes.vector(category, SCALABLE, elementBits, false);
  }

  private static Operation floats(Category category, int elementBits) {
    return Shapes.vector(category, SCALABLE, elementBits, true);
  }

  private static Operation predicate(Category category, int elementBits) {
    return new Operation(category, false, SCALABLE, elementBits, false, null);
  }
}
