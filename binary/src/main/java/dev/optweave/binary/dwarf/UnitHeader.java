package dev.optweave.binary.dwarf;

/**
 * The header of a unit in .debug_info or .debug_types (DWARF 5, 7.5.1).
 *
 * @param id the signature of a type unit, or the id that ties a skeleton to its split unit, or 0
 * @param typeOffset the place of a type unit's type, counted from the unit; 0 in other units
 */
record UnitHeader(
    long offset,
    long end,
    long firstEntry,
    int version,
    int offsetSize,
    long abbreviationOffset,
    long id,
    long typeOffset) {
  private static final int COMPILE = 1;
  private static final int TYPE = 2;
  private static final int PARTIAL = 3;
  private static final int SKELETON = 4;
  private static final int SPLIT_COMPILE = 5;
  private static final int SPLIT_TYPE = 6;

  static UnitHeader read(Window in, boolean inTypesSection) {
    long offset = in.offset();
    Extent extent = Extent.read(in);
    int offsetSize = extent.offsetSize();
    int version = in.u16();
    if (version < 2 || version > 5) {
      throw in.error("unknown DWARF version " + version);
    }
    int type = inTypesSection ? TYPE : COMPILE;
    int addressSize;
    long abbreviations;
    if (version == 5) {
      type = in.u8();
      addressSize = in.u8();
      abbreviations = in.sectionOffset(offsetSize);
    } else {
      abbreviations = in.sectionOffset(offsetSize);
      addressSize = in.u8();
    }
    if (addressSize != Long.BYTES) {
      throw in.error("addresses of " + addressSize + " bytes in a 64-bit file");
    }
    long id =
        switch (type) {
          case COMPILE, PARTIAL -> 0;
          case TYPE, SPLIT_TYPE, SKELETON, SPLIT_COMPILE -> in.u64();
          default -> throw in.error("unknown unit type " + type);
        };
    long typeOffset = type == TYPE || type == SPLIT_TYPE ? in.sectionOffset(offsetSize) : 0;
    if (in.offset() >= extent.end()) {
      throw in.error("a unit is no longer than its header");
    }
    return new UnitHeader(
        offset, extent.end(), in.offset(), version, offsetSize, abbreviations, id, typeOffset);
  }

  boolean isTypeUnit() {
    return typeOffset != 0;
  }
}
