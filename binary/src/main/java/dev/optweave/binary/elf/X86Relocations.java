package dev.optweave.binary.elf;

import dev.optweave.binary.elf.Relocation.Outcome;

/** The R_X86_64 relocations of object files (System V x86-64 psABI, "Relocation Types"). */
final class X86Relocations {
  private X86Relocations() {}

  static Outcome apply(int type, Relocation r, ObjectLayout layout) {
    long slot = r.slot() + r.addend();
    long got = layout.got();
    return switch (type) {
      case 0, 35 -> Outcome.APPLIED; // NONE, TLSDESC_CALL
      case 1 -> r.store(8, r.value()); // 64
      case 10 -> r.store(4, r.value()); // 32
      case 11 -> r.storeSigned(4, r.value()); // 32S
      case 12 -> r.store(2, r.value()); // 16
      case 14 -> r.store(1, r.value()); // 8
      case 24 -> r.store(8, r.value() - r.place()); // PC64
      case 2, 4 -> r.storeSigned(4, r.value() - r.place()); // PC32, PLT32
      case 13 -> r.storeSigned(2, r.value() - r.place()); // PC16
      case 15 -> r.storeSigned(1, r.value() - r.place()); // PC8
      // GOTPCREL, TLSGD, TLSLD, GOTTPOFF, GOTPC32_TLSDESC, and their forms for longer prefixes
      case 9, 19, 20, 22, 34, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51 ->
          r.storeSigned(4, slot - r.place());
      case 28 -> r.store(8, slot - r.place()); // GOTPCREL64
      case 3 -> r.store(4, slot - got); // GOT32
      case 27, 30 -> r.store(8, slot - got); // GOT64, GOTPLT64
      case 25, 31 -> r.store(8, r.value() - got); // GOTOFF64, PLTOFF64
      case 26 -> r.storeSigned(4, got + r.addend() - r.place()); // GOTPC32
      case 29 -> r.store(8, got + r.addend() - r.place()); // GOTPC64
      case 17 -> r.store(8, r.threadOffset()); // DTPOFF64
      case 21 -> r.store(4, r.threadOffset()); // DTPOFF32
      case 18 -> r.store(8, layout.threadBlock() + r.threadOffset()); // TPOFF64
      case 23 -> r.storeSigned(4, layout.threadBlock() + r.threadOffset()); // TPOFF32
      case 32 -> r.store(4, r.symbolSize() + r.addend()); // SIZE32
      case 33 -> r.store(8, r.symbolSize() + r.addend()); // SIZE64
      default -> Outcome.UNKNOWN_TYPE;
    };
  }
}
