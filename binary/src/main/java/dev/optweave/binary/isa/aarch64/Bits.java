package dev.optweave.binary.isa.aarch64;

/** The fields of an instruction word. */
final class Bits {
  private Bits() {}

  static boolean bit(int word, int position) {
    return (word >>> position & 1) != 0;
  }

  /** Bits high to low, both included. */
  static int field(int word, int high, int low) {
    return word << (31 - high) >>> (31 - high + low);
  }

  static long signed(int word, int high, int low) {
    return (long) word << (63 - high) >> (63 - high + low);
  }

  /** The destination, which loads and stores call Rt. */
  static int rd(int word) {
    return word & 31;
  }

  static int rn(int word) {
    return word >>> 5 & 31;
  }

  static int rm(int word) {
    return word >>> 16 & 31;
  }

  /** The width of a general instruction's registers. */
  static int registerBits(int word) {
    return word < 0 ? 64 : 32;
  }

  /** A mask of the low 1 to 64 bits. */
  static long ones(int count) {
    return -1L >>> (64 - count);
  }
}
