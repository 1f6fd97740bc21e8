package dev.optweave.binary.dwarf;

/** The attributes that are read (DWARF 5, 7.5.4). A GNU forerunner counts as the standard one. */
enum Attribute {
  OTHER,
  SIBLING(0x01),
  LOCATION(0x02),
  NAME(0x03),
  STMT_LIST(0x10),
  LOW_PC(0x11),
  HIGH_PC(0x12),
  LANGUAGE(0x13),
  COMP_DIR(0x1b),
  CONST_VALUE(0x1c),
  CONTAINING_TYPE(0x1d),
  LOWER_BOUND(0x22),
  PRODUCER(0x25),
  UPPER_BOUND(0x2f),
  ABSTRACT_ORIGIN(0x31),
  ARTIFICIAL(0x34),
  COUNT(0x37),
  DECL_FILE(0x3a),
  DECL_LINE(0x3b),
  DECLARATION(0x3c),
  ENCODING(0x3e),
  BYTE_SIZE(0x0b),
  FRAME_BASE(0x40),
  SPECIFICATION(0x47),
  TYPE(0x49),
  VIRTUALITY(0x4c),
  RANGES(0x55),
  CALL_COLUMN(0x57),
  CALL_FILE(0x58),
  CALL_LINE(0x59),
  SIGNATURE(0x69),
  LINKAGE_NAME(0x6e, 0x2007),
  STR_OFFSETS_BASE(0x72),
  ADDR_BASE(0x73, 0x2133),
  RNGLISTS_BASE(0x74),
  DWO_NAME(0x76, 0x2130),
  LOCLISTS_BASE(0x8c),
  GNU_DWO_ID(0x2131),
  GNU_RANGES_BASE(0x2132);

  static final int SLOTS = values().length;
  private static final byte[] SLOT_BY_CODE = new byte[0x2200];

  static {
    for (Attribute attribute : values()) {
      SLOT_BY_CODE[attribute.code] = (byte) attribute.slot;
      SLOT_BY_CODE[attribute.vendorCode] = (byte) attribute.slot;
    }
    SLOT_BY_CODE[0] = (byte) OTHER.slot;
  }

  /** Where a {@link Die} keeps this attribute's value. It is below 64, to serve as a bit number. */
  @SuppressWarnings("EnumOrdinal")
  final int slot = ordinal();

  final long bit = 1L << slot;

  private final int code;
  private final int vendorCode;

  Attribute() {
    this(0);
  }

  Attribute(int code) {
    this(code, code);
  }

  Attribute(int code, int vendorCode) {
    this.code = code;
    this.vendorCode = vendorCode;
  }

  static int slotOf(long code) {
    return code >= 0 && code < SLOT_BY_CODE.length ? SLOT_BY_CODE[(int) code] : OTHER.slot;
  }
}
