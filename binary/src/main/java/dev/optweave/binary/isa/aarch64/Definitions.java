package dev.optweave.binary.isa.aarch64;

import static dev.optweave.binary.isa.aarch64.Bits.bit;
import static dev.optweave.binary.isa.aarch64.Bits.field;
import static dev.optweave.binary.isa.aarch64.Bits.ones;
import static dev.optweave.binary.isa.aarch64.Bits.rd;
import static dev.optweave.binary.isa.aarch64.Bits.registerBits;
import static dev.optweave.binary.isa.aarch64.Bits.rm;
import static dev.optweave.binary.isa.aarch64.Bits.rn;
import static dev.optweave.binary.isa.aarch64.Registers.orStackPointer;
import static dev.optweave.binary.isa.aarch64.Registers.orZero;

import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.Value;
import org.jspecify.annotations.Nullable;

/** What an instruction leaves in a general register. */
final class Definitions {
  private Definitions() {}

  static @Nullable Value of(int word, long address, int register) {
    Group group = Group.of(word);
    boolean named = rd(word) == register && (register != Registers.SP || canWriteSp(word));
    return switch (group) {
      case MEMORY -> Transfer.of(word, address).definition(register);
      case CONTROL -> ofControl(word, register, named);
      case IMMEDIATE -> named ? ofImmediate(word, address) : null;
      case REGISTER -> named ? ofRegisters(word) : null;
      case SIMD -> named && SimdOperations.writesGeneral(word) ? Value.UNKNOWN : null;
      case SVE -> named ? ofSve(word) : null;
      case OTHER -> null;
    };
  }

  /** Everywhere else, a destination of 31 discards the result. */
  private static boolean canWriteSp(int word) {
    return (word & 0x3f80_0000) == 0x1100_0000 // add, sub with an immediate
        || (word & 0xbfc0_0000) == 0x9180_0000 // addg, subg
        || ((word & 0x1f80_0000) == 0x1200_0000 && field(word, 30, 29) != 3) // and, orr, eor
        || (word & 0x3fe0_0000) == 0x0b20_0000 // add, sub with an extended register
        || (word & 0xffe0_fc00) == 0x9ac0_1000 // irg
        || isAddVectorLength(word);
  }

  /** The hints that sign and authenticate a pointer leave the address in it as it is. */
  private static @Nullable Value ofControl(int word, int register, boolean named) {
    Flow flow = Branches.flow(word);
    if (flow == Flow.CALL || flow == Flow.INDIRECT_CALL) {
      return Registers.isCallerSaved(register) ? Value.UNKNOWN : null;
    }
    boolean changed =
        ((word & 0xffe0_001f) == 0xd400_0001 && register == 0) // svc
            || ((word & 0xffe0_0000) == 0xd520_0000 && named) // mrs, sysl
            || ((word & 0xfff0_0000) == 0xd570_0000
                && rd(word) == (register & ~1)
                && register != Registers.SP); // mrrs
    return changed ? Value.UNKNOWN : null;
  }

  private static Value ofImmediate(int word, long address) {
    return switch (field(word, 25, 23)) {
      case 0b000, 0b001 ->
          new Value.Constant(
              Branches.isAdrp(word)
                  ? Branches.page(word, address)
                  : Branches.dataAddress(word, address));
      case 0b010 -> Value.plus(orStackPointer(rn(word)), addend(word));
      case 0b100 -> ofLogicalImmediate(word);
      case 0b101 -> ofWideMove(word);
      case 0b110 -> ofBitfield(word);
      default -> Value.UNKNOWN;
    };
  }

  /** What add or sub with an immediate adds. */
  static long addend(int word) {
    long amount = (long) field(word, 21, 10) << (bit(word, 22) ? 12 : 0);
    return bit(word, 30) ? -amount : amount;
  }

  private static Value ofLogicalImmediate(int word) {
    long mask = bitmask(word) & ones(registerBits(word));
    return switch (field(word, 30, 29)) {
      case 0b00, 0b11 -> new Value.Masked(orZero(rn(word)), mask);
      default -> rn(word) == Registers.ZERO ? new Value.Constant(mask) : Value.UNKNOWN;
    };
  }

  /** A rotated run of ones, repeated (the manual's DecodeBitMasks). */
  private static long bitmask(int word) {
    int run = field(word, 15, 10);
    int size = Integer.highestOneBit(field(word, 22, 22) << 6 | (~run & 63) | 1);
    int rotation = field(word, 21, 16) & (size - 1);
    long mask = ones((run & (size - 1)) + 1);
    for (int filled = size; filled < 64; filled *= 2) {
      mask |= mask << filled;
    }
    return Long.rotateRight(mask, rotation);
  }

  private static Value ofWideMove(int word) {
    int shift = 16 * field(word, 22, 21);
    long part = (long) field(word, 20, 5) << shift;
    long all = ones(registerBits(word));
    return switch (field(word, 30, 29)) {
      case 0b00 -> new Value.Constant(~part & all);
      case 0b10 -> new Value.Constant(part);
      default -> Value.plus(new Value.Masked(orZero(rd(word)), ~(0xffffL << shift) & all), part);
    };
  }

  /** sbfm, bfm and ubfm, which shifts, extensions and extractions are aliases of. */
  private static Value ofBitfield(int word) {
    int rotation = field(word, 21, 16);
    int width = field(word, 15, 10) + 1;
    boolean unsigned = bit(word, 30);
    if (bit(word, 29)) {
      return Value.UNKNOWN;
    }
    if (rotation > 0 && rotation < width) { // A right shift, of which only the range can be said.
      return unsigned ? new Value.Masked(Value.UNKNOWN, ones(width - rotation)) : Value.UNKNOWN;
    }
    int shift = rotation == 0 ? 0 : registerBits(word) - rotation;
    Value source = orZero(rn(word));
    Value low;
    if (width + shift == registerBits(word)) {
      low = source;
    } else if (unsigned) {
      low = new Value.Masked(source, ones(width));
    } else if (width == 8 || width == 16 || width == 32) {
      low = new Value.SignExtended(source, width / 8);
    } else {
      return Value.UNKNOWN;
    }
    return Value.times(low, 1L << shift);
  }

  private static @Nullable Value ofRegisters(int word) {
    long sign = bit(word, 30) ? -1 : 1;
    return switch (field(word, 28, 24)) {
      case 0b01010 -> ofLogical(word);
      case 0b01011 ->
          bit(word, 21)
              ? Value.sum(
                  orStackPointer(rn(word)),
                  Value.times(
                      Registers.extended(rm(word), field(word, 15, 13)),
                      sign << field(word, 12, 10)))
              : Value.sum(orZero(rn(word)), Value.times(shifted(word), sign));
      case 0b11011 -> // A product of two registers is no Value, but what it is added to is.
          field(word, 22, 22) == 0 && field(word, 14, 10) != Registers.ZERO
              ? Value.sum(orZero(field(word, 14, 10)), Value.UNKNOWN)
              : Value.UNKNOWN;
      default -> onlySetsFlags(word) ? null : Value.UNKNOWN;
    };
  }

  /** ccmp and ccmn, and rmif and setf, which share a class with adcs. */
  private static boolean onlySetsFlags(int word) {
    int kind = field(word, 24, 21);
    return kind == 0b0010 || (kind == 0 && bit(word, 29) && field(word, 15, 10) != 0);
  }

  /** mov and mvn are orr and orn with the zero register. */
  private static Value ofLogical(int word) {
    if (field(word, 30, 29) != 0b01 || rn(word) != Registers.ZERO) {
      return Value.UNKNOWN;
    }
    return bit(word, 21) ? Value.plus(Value.times(shifted(word), -1), -1) : shifted(word);
  }

  private static Value shifted(int word) {
    int amount = field(word, 15, 10);
    return field(word, 23, 22) == 0 || amount == 0
        ? Value.times(orZero(rm(word)), 1L << amount)
        : Value.UNKNOWN;
  }

  /** Counts of elements are unknown: only the processor knows the vector length. */
  private static @Nullable Value ofSve(int word) {
    if (isAddVectorLength(word)) {
      return Value.sum(orStackPointer(rm(word)), Value.UNKNOWN);
    }
    boolean steps =
        (word & 0xff30_f800) == 0x0430_e000 // incd, decd
            || (word & 0xff3e_fe00) == 0x252c_8800; // incp, decp
    if (steps) {
      return Value.sum(orZero(rd(word)), Value.UNKNOWN);
    }
    return SveOperations.writesGeneral(word) ? Value.UNKNOWN : null;
  }

  /** addvl and addpl. */
  private static boolean isAddVectorLength(int word) {
    return (word & 0xffa0_f000) == 0x0420_5000;
  }
}
