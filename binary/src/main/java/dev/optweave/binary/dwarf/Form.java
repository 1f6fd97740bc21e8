package dev.optweave.binary.dwarf;

import dev.optweave.core.FormatException;

/** How attribute values are encoded (DWARF 5, 7.5.6), in files whose addresses have 8 bytes. */
final class Form {
  static final int ADDR = 0x01;
  static final int BLOCK2 = 0x03;
  static final int BLOCK4 = 0x04;
  static final int DATA2 = 0x05;
  static final int DATA4 = 0x06;
  static final int DATA8 = 0x07;
  static final int STRING = 0x08;
  static final int BLOCK = 0x09;
  static final int BLOCK1 = 0x0a;
  static final int DATA1 = 0x0b;
  static final int FLAG = 0x0c;
  static final int SDATA = 0x0d;
  static final int STRP = 0x0e;
  static final int UDATA = 0x0f;
  static final int REF_ADDR = 0x10;
  static final int REF1 = 0x11;
  static final int REF2 = 0x12;
  static final int REF4 = 0x13;
  static final int REF8 = 0x14;
  static final int REF_UDATA = 0x15;
  static final int INDIRECT = 0x16;
  static final int SEC_OFFSET = 0x17;
  static final int EXPRLOC = 0x18;
  static final int FLAG_PRESENT = 0x19;
  static final int STRX = 0x1a;
  static final int ADDRX = 0x1b;
  static final int REF_SUP4 = 0x1c;
  static final int STRP_SUP = 0x1d;
  static final int DATA16 = 0x1e;
  static final int LINE_STRP = 0x1f;
  static final int REF_SIG8 = 0x20;
  static final int IMPLICIT_CONST = 0x21;
  static final int LOCLISTX = 0x22;
  static final int RNGLISTX = 0x23;
  static final int REF_SUP8 = 0x24;
  static final int STRX1 = 0x25;
  static final int STRX2 = 0x26;
  static final int STRX3 = 0x27;
  static final int STRX4 = 0x28;
  static final int ADDRX1 = 0x29;
  static final int ADDRX2 = 0x2a;
  static final int ADDRX3 = 0x2b;
  static final int ADDRX4 = 0x2c;

  private static final int GNU_ADDR_INDEX = 0x1f01;
  private static final int GNU_STR_INDEX = 0x1f02;
  private static final int GNU_REF_ALT = 0x1f20;
  private static final int GNU_STRP_ALT = 0x1f21;

  /** Stands for DW_FORM_ref_addr in DWARF 2, where it is as long as an address. */
  static final int WIDE_REF_ADDR = 0x2d;

  private Form() {}

  /** The standard form, which fits in a byte, that a code means in a unit. */
  static int standard(long code, int version, int offsetSize, Window in) {
    if (code >= ADDR && code <= ADDRX4) {
      return code == REF_ADDR && version == 2 ? WIDE_REF_ADDR : (int) code;
    }
    return switch (Math.clamp(code, 0, Integer.MAX_VALUE)) {
      case GNU_ADDR_INDEX -> ADDRX;
      case GNU_STR_INDEX -> STRX;
      case GNU_REF_ALT -> offsetSize == 4 ? REF_SUP4 : REF_SUP8;
      case GNU_STRP_ALT -> STRP_SUP;
      default -> throw unknown(code, in);
    };
  }

  /** The number of bytes in every value of a form, or -1 if it varies. */
  static int size(int form, int offsetSize) {
    return switch (form) {
      case FLAG_PRESENT, IMPLICIT_CONST -> 0;
      case DATA1, FLAG, REF1, STRX1, ADDRX1 -> 1;
      case DATA2, REF2, STRX2, ADDRX2 -> 2;
      case STRX3, ADDRX3 -> 3;
      case DATA4, REF4, REF_SUP4, STRX4, ADDRX4 -> 4;
      case ADDR, DATA8, REF8, REF_SIG8, REF_SUP8, WIDE_REF_ADDR -> 8;
      case DATA16 -> 16;
      case STRP, REF_ADDR, SEC_OFFSET, STRP_SUP, LINE_STRP -> offsetSize;
      default -> -1;
    };
  }

  /**
   * Reads a value. For a string or block that stands in place, it is the offset where it starts.
   */
  static long read(int form, int offsetSize, Window in) {
    return switch (form) {
      case FLAG_PRESENT -> 1;
      case DATA1, FLAG, REF1, STRX1, ADDRX1 -> in.u8();
      case DATA2, REF2, STRX2, ADDRX2 -> in.u16();
      case STRX3, ADDRX3 -> in.u16() | in.u8() << 16;
      case DATA4, REF4, REF_SUP4, STRX4, ADDRX4 -> in.u32();
      case ADDR, DATA8, REF8, REF_SIG8, REF_SUP8, WIDE_REF_ADDR -> in.u64();
      case STRP, REF_ADDR, SEC_OFFSET, STRP_SUP, LINE_STRP -> in.sectionOffset(offsetSize);
      case UDATA, REF_UDATA, STRX, ADDRX, LOCLISTX, RNGLISTX -> in.uleb();
      case SDATA -> in.sleb();
      default -> passOver(form, in);
    };
  }

  static boolean isBlock(int form) {
    return switch (form) {
      case BLOCK, BLOCK1, BLOCK2, BLOCK4, EXPRLOC, DATA16 -> true;
      default -> false;
    };
  }

  static boolean isConstant(int form) {
    return switch (form) {
      case DATA1, DATA2, DATA4, DATA8, SDATA, UDATA, IMPLICIT_CONST -> true;
      default -> false;
    };
  }

  static boolean isAddressIndex(int form) {
    return form == ADDRX || (form >= ADDRX1 && form <= ADDRX4);
  }

  /** Reads the length that a block starts with. */
  static long blockSize(int form, Window in) {
    return switch (form) {
      case BLOCK, EXPRLOC -> in.uleb();
      case BLOCK1 -> in.u8();
      case BLOCK2 -> in.u16();
      case BLOCK4 -> in.u32();
      case DATA16 -> 16;
      default -> throw unknown(form, in);
    };
  }

  private static long passOver(int form, Window in) {
    long start = in.offset();
    if (form == STRING) {
      in.skipString();
    } else {
      in.skip(blockSize(form, in));
    }
    return start;
  }

  private static FormatException unknown(long form, Window in) {
    return in.error("unexpected attribute form 0x" + Long.toHexString(form));
  }
}
