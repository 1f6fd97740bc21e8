package dev.optweave.binary.dwarf;

/** What the length field at the start of a unit or table says (DWARF 5, 7.4). */
record Extent(int offsetSize, long end) {
  private static final long DWARF64_MARK = 0xffffffffL;

  static Extent read(Window in) {
    long length = in.u32();
    int offsetSize = 4;
    if (length == DWARF64_MARK) {
      length = in.u64();
      offsetSize = 8;
    }
    if (length < 0 || length > Math.min(in.remaining(), Integer.MAX_VALUE - 12)) {
      throw in.error(
          "a length of "
              + Long.toUnsignedString(length)
              + " bytes, with "
              + in.remaining()
              + " left");
    }
    return new Extent(offsetSize, in.offset() + length);
  }
}
