package dev.optweave.binary.elf;

import dev.optweave.binary.elf.Relocation.Outcome;

/**
 * The R_AARCH64 relocations of object files (ELF for the Arm 64-bit Architecture, "Relocation").
 */
final class Aarch64Relocations {
  private Aarch64Relocations() {}

  static Outcome apply(int type, Relocation r, ObjectLayout layout) {
    long value = r.value();
    long fromThreadPointer = layout.threadBlock() + r.threadOffset();
    return switch (type) {
      case 0, 256, 567, 568, 569 -> Outcome.APPLIED; // NONE, and the marks of a TLSDESC sequence
      case 257 -> r.store(8, value); // ABS64
      case 258 -> r.store(4, value); // ABS32
      case 259 -> r.store(2, value); // ABS16
      case 260 -> r.store(8, value - r.place()); // PREL64
      case 261, 314 -> r.storeSigned(4, value - r.place()); // PREL32, PLT32
      case 262 -> r.storeSigned(2, value - r.place()); // PREL16
      case 263, 264, 265, 266, 267, 268, 269 -> moveWide(r, value, (type - 263) / 2); // MOVW_UABS
      case 273, 280 -> wordsTo(r, value, 5, 19); // LD_PREL_LO19, CONDBR19
      case 279 -> wordsTo(r, value, 5, 14); // TSTBR14
      case 282, 283 -> wordsTo(r, value, 0, 26); // JUMP26, CALL26
      case 274 -> adr(r, value - r.place()); // ADR_PREL_LO21
      case 275, 276 -> pagesTo(r, value); // ADR_PREL_PG_HI21
      case 277, 278 -> low12(r, value, 0); // ADD_ABS_LO12_NC, LDST8_ABS_LO12_NC
      case 284, 285, 286 -> low12(r, value, type - 283); // LDST16, LDST32, LDST64
      case 299 -> low12(r, value, 4); // LDST128

      case 307 -> r.store(8, value - layout.got()); // GOTREL64
      case 308 -> r.storeSigned(4, value - layout.got()); // GOTREL32
      case 315 -> r.storeSigned(4, r.slot() + r.addend() - r.place()); // GOTPCREL32
      // Each of these finds a GOT slot: first for an address, then for the models of TLS.
      case 309, 543, 560 -> wordsTo(r, r.slot(), 5, 19);
      case 311, 513, 518, 541, 562 -> pagesTo(r, r.slot());
      case 312, 542, 563 -> low12(r, r.slot(), 3);
      case 512, 517, 561 -> adr(r, r.slot() - r.place());
      case 514, 519, 564 -> low12(r, r.slot(), 0);
      case 310, 313 -> unsigned12(r, (r.slot() - layout.got()) >> 3); // GOTOFF_LO15, GOTPAGE_LO15

      case 528 -> unsigned12(r, r.threadOffset() >> 12); // TLSLD_ADD_DTPREL_HI12
      case 529, 530 -> low12(r, r.threadOffset(), 0); // TLSLD_ADD_DTPREL_LO12
      case 1029 -> r.store(8, r.threadOffset()); // TLS_DTPREL64
      case 544, 545, 546, 547, 548 ->
          moveWide(r, fromThreadPointer, (548 - type) / 2); // TLSLE_MOVW
      case 549 -> unsigned12(r, fromThreadPointer >> 12); // TLSLE_ADD_TPREL_HI12
      case 550, 551 -> low12(r, fromThreadPointer, 0); // TLSLE_ADD_TPREL_LO12
      // TLSLE_LDST8_TPREL_LO12 to LDST64, then LDST128
      case 552, 553, 554, 555, 556, 557, 558, 559 -> low12(r, fromThreadPointer, (type - 552) / 2);
      case 570, 571 -> low12(r, fromThreadPointer, 4);
      default -> Outcome.UNKNOWN_TYPE;
    };
  }

  private static Outcome wordsTo(Relocation r, long target, int firstBit, int bits) {
    long words = (target - r.place()) >> 2;
    return Relocation.fitsSigned(words, bits)
        ? r.insert(firstBit, bits, words)
        : Outcome.DOES_NOT_FIT;
  }

  private static Outcome pagesTo(Relocation r, long target) {
    return adr(r, (target >> 12) - (r.place() >> 12));
  }

  /** ADR and ADRP keep the two low bits of their distance apart from the rest. */
  private static Outcome adr(Relocation r, long distance) {
    if (!Relocation.fitsSigned(distance, 21)) {
      return Outcome.DOES_NOT_FIT;
    }
    r.insert(29, 2, distance);
    return r.insert(5, 19, distance >> 2);
  }

  private static Outcome low12(Relocation r, long value, int scale) {
    return r.insert(10, 12, (value & 0xfff) >> scale);
  }

  private static Outcome unsigned12(Relocation r, long value) {
    return value >>> 12 == 0 ? r.insert(10, 12, value) : Outcome.DOES_NOT_FIT;
  }

  private static Outcome moveWide(Relocation r, long value, int group) {
    return r.insert(5, 16, value >> (16 * group));
  }
}
