package dev.optweave.binary.isa.aarch64;

/** The top level of the encoding. */
enum Group {
  /** Reserved and unallocated words, and the matrix extension SME. */
  OTHER,
  SVE,
  IMMEDIATE,
  /** Branches, exceptions and system instructions. */
  CONTROL,
  MEMORY,
  REGISTER,
  /** Scalar floating point and NEON. */
  SIMD;

  static Group of(int word) {
    return switch (Bits.field(word, 28, 25)) {
      case 0b0000, 0b0001, 0b0011 -> OTHER;
      case 0b0010 -> SVE;
      case 0b1000, 0b1001 -> IMMEDIATE;
      case 0b1010, 0b1011 -> CONTROL;
      case 0b0101, 0b1101 -> REGISTER;
      case 0b0111, 0b1111 -> SIMD;
      default -> MEMORY;
    };
  }

  static boolean isSme(int word) {
    return (word & 0x9e00_0000) == 0x8000_0000;
  }
}
