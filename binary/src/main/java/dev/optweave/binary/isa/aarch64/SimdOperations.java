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
import static dev.optweave.binary.isa.aarch64.Bits.bit;
import static dev.optweave.binary.isa.aarch64.Bits.field;

import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Category;

/**
 * The operations of scalar floating point and NEON. NEON's scalar classes repeat its vector classes
 * with bit 28 set, so one set of rules serves both.
 */
final class SimdOperations {
  private final int word;
  private final boolean scalar;
  private final boolean u;
  private final int vectorBits;
  private final int sizeBits;
  private final int floatBits;

  private SimdOperations(int word) {
    this.word = word;
    scalar = bit(word, 28);
    u = bit(word, 29);
    vectorBits = bit(word, 30) ? 128 : 64;
    sizeBits = 8 << field(word, 23, 22);
    floatBits = bit(word, 22) ? 64 : 32;
  }

  static Operation of(int word) {
    if (isScalarFloat(word)) {
      return scalarFloat(word);
    }
    if (bit(word, 31)) { // Hashes, among them eor3 and bcax, which compilers use for plain logic.
      return Shapes.vector(field(word, 23, 22) == 0 ? LOGIC : OTHER, 128, 0, false);
    }
    return new SimdOperations(word).neon();
  }

  static boolean isScalarFloat(int word) {
    return bit(word, 28) && !bit(word, 30);
  }

  /** smov, umov, and fmov and the conversions to a general register. */
  static boolean writesGeneral(int word) {
    int opcode = field(word, 18, 16);
    return (word & 0xbfe0_ec00) == 0x0e00_2c00
        || (isIntegerTransfer(word) && opcode != 0b010 && opcode != 0b011 && opcode != 0b111);
  }

  private static boolean isIntegerTransfer(int word) {
    return (word & 0x7f00_0000) == 0x1e00_0000 && (!bit(word, 21) || field(word, 15, 10) == 0);
  }

  private static Operation scalarFloat(int word) {
    int type = field(word, 23, 22);
    int bits = type == 0 ? 32 : type == 3 ? 16 : 64;
    if (isIntegerTransfer(word)) {
      boolean moves = field(word, 18, 17) == 0b11 && field(word, 20, 19) != 0b11;
      return Shapes.floating(moves ? MOVE : CONVERT, bits);
    }
    Category category;
    if (bit(word, 24)) {
      category = MULTIPLY_ADD;
    } else if (field(word, 11, 10) == 0b10) {
      category = field(word, 15, 12) == 1 ? DIVIDE : ARITHMETIC;
    } else if (field(word, 11, 10) == 0b01 || field(word, 13, 10) == 0b1000) {
      category = COMPARE;
    } else if (field(word, 14, 10) == 0b10000) {
      category =
          switch (field(word, 20, 15)) {
            case 0 -> MOVE;
            case 3 -> DIVIDE;
            case 4, 5, 6, 7 -> CONVERT;
            default -> ARITHMETIC;
          };
    } else {
      category = MOVE; // fcsel, and fmov of a constant.
    }
    return Shapes.floating(category, bits);
  }

  private Operation neon() {
    if (bit(word, 24)) {
      return !bit(word, 10) ? byElement() : field(word, 22, 19) == 0 ? immediate() : shift();
    }
    if (bit(word, 21)) {
      if (bit(word, 10)) {
        return threeSame();
      }
      if (!bit(word, 11)) { // Three different: the widening and narrowing sums and products.
        return wide(field(word, 15, 14) == 0b10 ? MULTIPLY_ADD : ARITHMETIC, 2 * sizeBits, false);
      }
      return switch (field(word, 20, 17)) {
        case 0b0000 -> twoRegisters(floatBits);
        case 0b1100 -> twoRegisters(16);
        case 0b1000 -> acrossLanes();
        default -> Shapes.vector(OTHER, 128, 0, false); // AES and SHA.
      };
    }
    if (!bit(word, 10)) { // ext, tbl, zip, uzp and trn; in the scalar class, SHA.
      return scalar ? Shapes.vector(OTHER, 128, 32, false) : integers(SHUFFLE, sizeBits);
    }
    if (bit(word, 15)) {
      return threeSameExtra();
    }
    return bit(word, 22) ? threeFloats(field(word, 13, 11), 16) : copy();
  }

  private Operation threeSame() {
    int opcode = field(word, 15, 11);
    if (opcode >= 0b11000) {
      return threeFloats(opcode & 7, floatBits);
    }
    return switch (opcode) {
      case 0b00011 -> logic();
      case 0b00110, 0b00111, 0b10001 -> integers(COMPARE, sizeBits);
      case 0b10010 -> integers(MULTIPLY_ADD, sizeBits);
      default -> integers(ARITHMETIC, sizeBits);
    };
  }

  private Operation logic() {
    boolean sameSources = Bits.rn(word) == Bits.rm(word);
    if (sameSources && u && field(word, 23, 22) == 0b00) { // eor
      return Shapes.constantIdiom(vectorBits);
    }
    return integers(sameSources && !u && field(word, 23, 22) == 0b10 ? MOVE : LOGIC, 0);
  }

  private Operation threeFloats(int opcode, int bits) {
    return floats(
        switch (opcode) {
          case 0b001 -> MULTIPLY_ADD;
          case 0b100 -> COMPARE;
          case 0b101 -> u ? COMPARE : MULTIPLY_ADD;
          case 0b111 -> u ? DIVIDE : ARITHMETIC;
          default -> ARITHMETIC;
        },
        bits);
  }

  /** Dot products, complex numbers and matrices. */
  private Operation threeSameExtra() {
    if (!bit(word, 14)) {
      return integers(MULTIPLY_ADD, sizeBits);
    }
    if (field(word, 13, 11) >= 0b101 && bit(word, 11)) { // bfmmla, bfdot, bfmlalb
      return bit(word, 23) ? wide(MULTIPLY_ADD, 32, true) : floats(MULTIPLY_ADD, 32);
    }
    return floats(bit(word, 13) ? ARITHMETIC : MULTIPLY_ADD, sizeBits);
  }

  private Operation twoRegisters(int bits) {
    boolean high = bit(word, 23);
    return switch (field(word, 16, 12)) {
      case 0b00000, 0b00001 -> integers(SHUFFLE, sizeBits);
      case 0b00010, 0b00110 -> integers(ARITHMETIC, 2 * sizeBits); // saddlp, sadalp
      case 0b00101 -> integers(LOGIC, u && !bit(word, 22) ? 0 : 8); // mvn, rbit, cnt
      case 0b01000, 0b01001, 0b01010 -> integers(COMPARE, sizeBits);
      case 0b10010, 0b10011, 0b10100 -> wide(CONVERT, 2 * sizeBits, false);
      case 0b01100, 0b01101, 0b01110 -> floats(COMPARE, bits);
      case 0b10110, 0b10111 -> wide(CONVERT, bits, true);
      case 0b01111, 0b11000, 0b11001, 0b11110 -> floats(ARITHMETIC, bits);
      case 0b11010, 0b11011 -> floats(CONVERT, bits);
      case 0b11100 -> high ? integers(ARITHMETIC, 32) : floats(CONVERT, bits);
      case 0b11101 -> floats(high ? ARITHMETIC : CONVERT, bits);
      case 0b11111 -> floats(high ? DIVIDE : ARITHMETIC, bits);
      default -> integers(ARITHMETIC, sizeBits);
    };
  }

  /** Reductions; in the scalar class, those of a pair. */
  private Operation acrossLanes() {
    int opcode = field(word, 16, 12);
    boolean floatingPoint = opcode >= 0b01100 && opcode <= 0b01111;
    int element = !floatingPoint ? sizeBits : u ? floatBits : 16;
    int bits = scalar ? 2 * element : vectorBits;
    // Scalar code counts the bits of a word with cnt and a sum of its 8 bytes.
    boolean countsBits = bits == 64 && element == 8 && (opcode == 0b11011 || opcode == 0b00011);
    return Shapes.vector(countsBits ? LOGIC : ARITHMETIC, bits, element, floatingPoint);
  }

  /** dup fills a vector; ins, smov and umov move one element. */
  private Operation copy() {
    int element = 8 * Integer.lowestOneBit(field(word, 19, 16) | 8);
    return !u && field(word, 14, 12) == 0
        ? integers(SHUFFLE, element)
        : Shapes.integer(SHUFFLE, element);
  }

  private Operation immediate() {
    int mode = field(word, 15, 12);
    int value = field(word, 18, 16) << 5 | field(word, 9, 5);
    if (mode == 0b1111) {
      return floats(MOVE, u ? 64 : bit(word, 11) ? 16 : 32);
    }
    int element = mode == 0b1110 ? (u ? 64 : 8) : mode >> 2 == 0b10 ? 16 : 32;
    if (mode < 0b1100 && (mode & 1) != 0) { // orr, bic
      return integers(LOGIC, element);
    }
    boolean uniform = mode == 0b1110 ? value == 0 || value == 0xff : mode < 0b1100 && value == 0;
    return uniform ? Shapes.constantIdiom(vectorBits) : integers(MOVE, element);
  }

  private Operation shift() {
    int element = 8 * Integer.highestOneBit(field(word, 22, 19));
    return switch (field(word, 15, 11)) {
      case 0b10000, 0b10001, 0b10010, 0b10011 -> wide(ARITHMETIC, 2 * element, false);
      case 0b10100 -> // sxtl and uxtl shift by nothing.
          wide(field(word, 22, 16) == element ? CONVERT : ARITHMETIC, 2 * element, false);
      case 0b11100, 0b11111 -> floats(CONVERT, element);
      default -> integers(ARITHMETIC, element);
    };
  }

  private Operation byElement() {
    int bits = sizeBits == 8 ? 16 : sizeBits;
    return switch (field(word, 15, 12)) {
      case 0b0001, 0b0101 -> floats(MULTIPLY_ADD, bits);
      case 0b1001 -> floats(ARITHMETIC, bits);
      case 0b0000, 0b0100 -> u ? integers(MULTIPLY_ADD, bits) : floats(MULTIPLY_ADD, 32);
      case 0b1000, 0b1100 -> u ? floats(MULTIPLY_ADD, 32) : integers(ARITHMETIC, bits);
      case 0b0011, 0b0111 -> u ? floats(MULTIPLY_ADD, bits) : wide(MULTIPLY_ADD, 2 * bits, false);
      case 0b0010, 0b0110 -> wide(MULTIPLY_ADD, 2 * bits, false);
      case 0b1010, 0b1011 -> wide(ARITHMETIC, 2 * bits, false);
      case 0b1101 -> integers(u ? MULTIPLY_ADD : ARITHMETIC, bits);
      case 0b1110 -> integers(MULTIPLY_ADD, 32);
      default -> u ? integers(MULTIPLY_ADD, bits) : dotOrBfloat();
    };
  }

  private Operation dotOrBfloat() {
    if (!bit(word, 22)) {
      return integers(MULTIPLY_ADD, 32);
    }
    return bit(word, 23) ? wide(MULTIPLY_ADD, 32, true) : floats(MULTIPLY_ADD, 32);
  }

  private Operation integers(Category category, int element) {
    return Shapes.vector(category, scalar ? element : vectorBits, element, false);
  }

  private Operation floats(Category category, int element) {
    return Shapes.vector(category, scalar ? element : vectorBits, element, true);
  }

  /** Widens or narrows: the wide elements fill a register, whichever half the others are in. */
  private Operation wide(Category category, int element, boolean floatingPoint) {
    return Shapes.vector(category, scalar ? element : 128, element, floatingPoint);
  }
}
