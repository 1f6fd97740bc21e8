package dev.optweave.binary.unwind;

import dev.optweave.core.Cursor;

/**
 * Reads values in the DW_EH_PE encodings (Linux Standard Base, "DWARF Exception Header Encoding").
 */
final class Pointers {
  static final int ABSOLUTE = 0;
  static final int OMITTED = 0xff;
  private static final int PC_RELATIVE = 0x10;

  private Pointers() {}

  /** An address, read from a cursor whose offset 0 has the given address. Zero means none. */
  static long address(Cursor in, int encoding, long base) {
    long place = base + in.offset();
    long value = number(in, encoding);
    return switch (encoding & 0xf0) {
      case ABSOLUTE -> value;
      case PC_RELATIVE -> value == 0 ? 0 : place + value;
      default -> throw unsupported(in, encoding);
    };
  }

  static long number(Cursor in, int encoding) {
    return switch (encoding & 0xf) {
      case 0x0, 0x4, 0x8, 0xc -> in.u64();
      case 0x1 -> in.uleb();
      case 0x2 -> in.u16();
      case 0x3 -> in.u32();
      case 0x9 -> in.sleb();
      case 0xa -> in.s16();
      case 0xb -> in.s32();
      default -> throw unsupported(in, encoding);
    };
  }

  private static RuntimeException unsupported(Cursor in, int encoding) {
    return in.error("unsupported pointer encoding 0x" + Integer.toHexString(encoding));
  }
}
