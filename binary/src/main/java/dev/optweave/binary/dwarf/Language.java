package dev.optweave.binary.dwarf;

/** The source language of a unit or function. */
public enum Language {
  C,
  CPP,
  FORTRAN,
  ASSEMBLY,
  OTHER;

  /** The language with a DW_LANG code (DWARF 5, 7.12, and the codes assigned since). */
  static Language of(long code) {
    return switch (Math.clamp(code, 0, Integer.MAX_VALUE)) {
      case 0x01, 0x02, 0x0c, 0x1d, 0x2c, 0x3e -> C;
      case 0x04, 0x19, 0x1a, 0x21, 0x2a, 0x2b, 0x3a -> CPP;
      case 0x07, 0x08, 0x0e, 0x22, 0x23, 0x2d, 0x3f -> FORTRAN;
      case 0x31, 0x8001 -> ASSEMBLY;
      default -> OTHER;
    };
  }
}
