package dev.optweave.binary.isa.aarch64;

import static dev.optweave.binary.isa.Operation.SCALABLE;
import static dev.optweave.binary.isa.aarch64.Bits.bit;
import static dev.optweave.binary.isa.aarch64.Bits.field;

import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Access;
import dev.optweave.binary.isa.Operation.Category;
import dev.optweave.binary.isa.Value;

/** The loads, stores, gathers and scatters of SVE. */
final class SveTransfers {
  private SveTransfers() {}

  static Operation of(int word) {
    return switch (field(word, 30, 29)) {
      case 0b00 -> gather32OrUnsized(word);
      case 0b01 -> contiguousLoad(word);
      case 0b10 -> gather64(word);
      default -> store(word);
    };
  }

  private static Operation gather32OrUnsized(int word) {
    if (bit(word, 22) && bit(word, 15)) { // ld1r
      int high = field(word, 24, 23);
      int low = field(word, 14, 13);
      int bytes = memoryBytes(high, low);
      Value address = Value.plus(base(word), (long) bytes * field(word, 21, 16));
      return transfer(word, Category.SHUFFLE, elementBits(high, low), address, bytes);
    }
    if (field(word, 24, 22) == 0b110 && !bit(word, 15)) {
      return wholeRegister(word);
    }
    boolean prefetches =
        bit(word, 15)
            ? bit(word, 14) && !bit(word, 21)
            : field(word, 24, 22) == 0b111 || (field(word, 24, 23) == 0 && bit(word, 21));
    return prefetches ? Shapes.integer(Category.PREFETCH, 0) : gather(word, 32, bit(word, 15));
  }

  private static Operation gather64(int word) {
    boolean vectorBase = bit(word, 15) && !bit(word, 22);
    boolean prefetches =
        vectorBase
            ? !bit(word, 21) && field(word, 14, 13) == 0b11
            : field(word, 24, 23) == 0 && bit(word, 21);
    return prefetches ? Shapes.integer(Category.PREFETCH, 0) : gather(word, 64, vectorBase);
  }

  private static Operation contiguousLoad(int word) {
    int high = field(word, 24, 23);
    int low = field(word, 22, 21);
    int bytes = 1 << high;
    int replicated = bit(word, 21) ? 32 : 16; // ld1ro, ld1rq
    return switch (field(word, 15, 13)) {
      case 0b000 -> transfer(word, Category.SHUFFLE, 8 * bytes, indexed(word, bytes), replicated);
      case 0b001 -> {
        Value address = Value.plus(base(word), replicated * Bits.signed(word, 19, 16));
        yield transfer(word, Category.SHUFFLE, 8 * bytes, address, replicated);
      }
      case 0b010, 0b011 ->
          contiguous(word, elementBits(high, low), indexed(word, memoryBytes(high, low)));
      case 0b101 -> contiguous(word, elementBits(high, low), vectorsAway(word));
      case 0b110 -> contiguous(word, 8 * bytes, indexed(word, bytes));
      default -> contiguous(word, 8 * bytes, vectorsAway(word));
    };
  }

  private static Operation store(int word) {
    int bytes = 1 << field(word, 24, 23);
    int elementBits = 8 << field(word, 22, 21);
    return switch (field(word, 15, 13)) {
      case 0b000 -> wholeRegister(word);
      case 0b001 -> gather(word, bit(word, 22) ? 32 : 64, true);
      case 0b010 ->
          field(word, 24, 22) == 0b110
              ? wholeRegister(word)
              : contiguous(word, elementBits, indexed(word, bytes));
      case 0b011 -> contiguous(word, 8 * bytes, indexed(word, bytes));
      case 0b101 -> gather(word, field(word, 22, 21) == 0b11 ? 32 : 64, bit(word, 22));
      case 0b111 -> contiguous(word, bit(word, 20) ? 8 * bytes : elementBits, vectorsAway(word));
      default -> gather(word, bit(word, 22) ? 32 : 64, false);
    };
  }

  /** ldr and str of a vector or, with bit 14 clear, of a predicate. */
  private static Operation wholeRegister(int word) {
    boolean atBase = field(word, 21, 16) == 0 && field(word, 12, 10) == 0;
    Value address = atBase ? base(word) : Value.sum(base(word), Value.UNKNOWN);
    return new Operation(
        Category.MOVE, bit(word, 14), SCALABLE, 0, false, access(word, address, SCALABLE));
  }

  private static Operation contiguous(int word, int elementBits, Value address) {
    return transfer(word, Category.MOVE, elementBits, address, SCALABLE);
  }

  private static Operation gather(int word, int elementBits, boolean vectorBase) {
    Value address = vectorBase ? Value.UNKNOWN : base(word);
    return transfer(word, Category.GATHER, elementBits, address, 1 << field(word, 24, 23));
  }

  private static Operation transfer(
      int word, Category category, int elementBits, Value address, int bytes) {
    return new Operation(
        category, true, SCALABLE, elementBits, false, access(word, address, bytes));
  }

  private static Access access(int word, Value address, int bytes) {
    boolean stores = field(word, 30, 29) == 0b11;
    return new Access(address, bytes, !stores, stores);
  }

  private static Value base(int word) {
    return Registers.orStackPointer(Bits.rn(word));
  }

  private static Value indexed(int word, int bytes) {
    return Value.sum(base(word), Value.times(Registers.orZero(Bits.rm(word)), bytes));
  }

  /** An offset in multiples of the vector length. */
  private static Value vectorsAway(int word) {
    return field(word, 19, 16) == 0 ? base(word) : Value.sum(base(word), Value.UNKNOWN);
  }

  /** The halves of dtype are the sizes in memory and in the register, inverted if it is signed. */
  private static int memoryBytes(int high, int low) {
    return 1 << (high <= low ? high : 3 - high);
  }

  private static int elementBits(int high, int low) {
    return 8 << (high <= low ? low : 3 - low);
  }
}
