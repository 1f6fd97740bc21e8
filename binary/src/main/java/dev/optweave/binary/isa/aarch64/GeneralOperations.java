package dev.optweave.binary.isa.aarch64;

import static dev.optweave.binary.isa.aarch64.Bits.bit;
import static dev.optweave.binary.isa.aarch64.Bits.field;

import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Category;

/** The operations on general registers, and control instructions. */
final class GeneralOperations {
  private GeneralOperations() {}

  static Operation of(int word) {
    return switch (Group.of(word)) {
      case IMMEDIATE ->
          Shapes.integer(
              withImmediate(word), field(word, 25, 24) == 0 ? 64 : Bits.registerBits(word));
      case REGISTER -> Shapes.integer(withRegisters(word), Bits.registerBits(word));
      default -> Shapes.integer(control(word), 0);
    };
  }

  private static Category control(int word) {
    return switch (Branches.flow(word)) {
      case JUMP, CONDITIONAL_JUMP, INDIRECT_JUMP, RETURN -> Category.BRANCH;
      case CALL, INDIRECT_CALL -> Category.CALL;
      case NOP -> Category.NOP;
      case NEXT, TRAP, INVALID -> Category.OTHER;
    };
  }

  private static Category withImmediate(int word) {
    return switch (field(word, 25, 23)) {
      case 0b010 -> // mov to or from sp adds zero.
          !bit(word, 29) && field(word, 22, 10) == 0 ? Category.MOVE : arithmetic(word);
      case 0b100 -> logic(word);
      case 0b101 -> Category.MOVE;
      case 0b110 -> bitfield(word);
      default -> Category.ARITHMETIC;
    };
  }

  private static Category bitfield(int word) {
    int rotation = field(word, 21, 16);
    int width = field(word, 15, 10) + 1;
    if (!bit(word, 29) && (width == rotation || width == Bits.registerBits(word))) {
      return Category.ARITHMETIC; // lsl, lsr, asr
    }
    return !bit(word, 29) && rotation == 0 && width % 8 == 0 ? Category.MOVE : Category.LOGIC;
  }

  private static Category withRegisters(int word) {
    if (!bit(word, 28)) {
      return bit(word, 24) ? arithmetic(word) : logic(word);
    }
    if (bit(word, 24)) {
      boolean adds = field(word, 22, 21) != 0b10 && field(word, 14, 10) != Registers.ZERO;
      return adds ? Category.MULTIPLY_ADD : Category.ARITHMETIC;
    }
    return switch (field(word, 23, 21)) {
      case 0b010 -> Category.COMPARE;
      case 0b100 -> Category.MOVE;
      case 0b110 -> bit(word, 30) ? oneSource(word) : twoSources(word);
      default -> Category.ARITHMETIC;
    };
  }

  private static Category oneSource(int word) {
    if (bit(word, 16)) {
      return Category.OTHER; // Pointer authentication.
    }
    return field(word, 15, 12) == 0 ? Category.LOGIC : Category.ARITHMETIC; // rbit and rev; clz
  }

  private static Category twoSources(int word) {
    return field(word, 15, 11) == 1 ? Category.DIVIDE : Category.ARITHMETIC;
  }

  private static Category arithmetic(int word) {
    return bit(word, 29) && Bits.rd(word) == Registers.ZERO
        ? Category.COMPARE
        : Category.ARITHMETIC;
  }

  private static Category logic(int word) {
    int opcode = field(word, 30, 29);
    if (opcode == 0b11 && Bits.rd(word) == Registers.ZERO) {
      return Category.COMPARE;
    }
    boolean inverts = Group.of(word) == Group.REGISTER && bit(word, 21);
    return opcode == 0b01 && Bits.rn(word) == Registers.ZERO && !inverts
        ? Category.MOVE
        : Category.LOGIC;
  }
}
