package dev.optweave.binary.dwarf;

import dev.optweave.core.Cursor;
import java.lang.foreign.ValueLayout;
import java.util.HexFormat;

/** Writes the constant values of one type. */
record Constants(int encoding, int byteSize) {
  static final Constants UNTYPED = new Constants(0, 0);

  // DW_ATE codes (DWARF 5, 7.8).
  private static final int BOOLEAN = 0x02;
  private static final int FLOAT = 0x04;
  private static final int SIGNED = 0x05;
  private static final int SIGNED_CHAR = 0x06;
  private static final int UNSIGNED = 0x07;
  private static final int UNSIGNED_CHAR = 0x08;

  private static final int MAX_BYTES_SHOWN = 32;
  private static final int MAX_TYPEDEFS = 32;

  /** Looks through typedefs, qualifiers and enumerations for the base type of an entry's value. */
  static Constants of(Description variable) {
    Description type = variable;
    for (int i = 0; i < MAX_TYPEDEFS && type.reference(Attribute.TYPE) != Die.NONE; i++) {
      type = type.referred(Attribute.TYPE);
      Die die = type.declaration();
      if (die.has(Attribute.ENCODING)) {
        return new Constants(
            die.smallNumber(Attribute.ENCODING), die.smallNumber(Attribute.BYTE_SIZE));
      } else if (TypeNames.isDerived(die.tag())) {
        break;
      }
    }
    return UNTYPED;
  }

  Location of(long bits) {
    int unused = byteSize > 0 && byteSize < Long.BYTES ? Long.SIZE - Byte.SIZE * byteSize : 0;
    return new Location.Constant(
        switch (encoding) {
          case BOOLEAN -> Boolean.toString(bits != 0);
          case SIGNED, SIGNED_CHAR -> Long.toString(bits << unused >> unused);
          case UNSIGNED, UNSIGNED_CHAR -> Long.toUnsignedString(bits << unused >>> unused);
          case FLOAT -> floating(bits);
          default -> Long.toString(bits);
        });
  }

  /** A value given as its bytes in memory. */
  Location of(Cursor bytes) {
    long size = bytes.remaining();
    if (size == byteSize && size <= Long.BYTES) {
      long bits = 0;
      for (int i = 0; i < size; i++) {
        bits |= (long) bytes.u8() << (Byte.SIZE * i);
      }
      return of(bits);
    }
    byte[] shown = bytes.bytes(Math.min(size, MAX_BYTES_SHOWN)).toArray(ValueLayout.JAVA_BYTE);
    return new Location.Constant(
        "{" + HexFormat.ofDelimiter(" ").formatHex(shown) + (bytes.atEnd() ? "}" : " ...}"));
  }

  private String floating(long bits) {
    return switch (byteSize) {
      case Float.BYTES -> Float.toString(Float.intBitsToFloat((int) bits));
      case Double.BYTES -> Double.toString(Double.longBitsToDouble(bits));
      default -> "0x" + Long.toHexString(bits);
    };
  }
}
