package dev.optweave.binary.elf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/**
 * One relocation of an object file: the terms of the ABIs' formulas, and the bytes to change.
 *
 * @param place the address of those bytes
 * @param value the symbol's address plus the addend
 * @param slot the address of the symbol's GOT slot
 * @param threadOffset the offset of the symbol plus the addend in its block of thread variables
 */
record Relocation(
    MemorySegment bytes,
    long offset,
    long place,
    long value,
    long addend,
    long symbolSize,
    long slot,
    long threadOffset) {
  /** How an attempt to apply a relocation ended. */
  enum Outcome {
    APPLIED,
    UNKNOWN_TYPE,
    DOES_NOT_FIT
  }

  /** Stores a number of whole bytes, if it fits them as either signed or unsigned. */
  Outcome store(int size, long number) {
    if (!Header.fits(bytes, offset, size)
        || (size < 8 && number >> (8 * size) != 0 && number >> (8 * size - 1) != -1)) {
      return Outcome.DOES_NOT_FIT;
    }
    for (int i = 0; i < size; i++) {
      bytes.set(JAVA_BYTE, offset + i, (byte) (number >> (8 * i)));
    }
    return Outcome.APPLIED;
  }

  /** Stores a distance, which the processor reads as signed. */
  Outcome storeSigned(int size, long number) {
    return fitsSigned(number, 8 * size) ? store(size, number) : Outcome.DOES_NOT_FIT;
  }

  /** Replaces a field of a 32-bit instruction by the low bits of a number. */
  Outcome insert(int firstBit, int bits, long number) {
    if (!Header.fits(bytes, offset, 4)) {
      return Outcome.DOES_NOT_FIT;
    }
    long instruction = 0;
    for (int i = 0; i < 4; i++) {
      instruction |= Byte.toUnsignedLong(bytes.get(JAVA_BYTE, offset + i)) << (8 * i);
    }
    long mask = ((1L << bits) - 1) << firstBit;
    return store(4, (instruction & ~mask) | ((number << firstBit) & mask));
  }

  static boolean fitsSigned(long number, int bits) {
    return number >> (bits - 1) == number >> 63;
  }
}
