package dev.optweave.mesh.netcdf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.Cursor;
import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads CDF-1, CDF-2 and CDF-5, which differ in the widths of their counts and offsets. */
final class ClassicFile {
  private static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(BIG_ENDIAN);
  private static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(BIG_ENDIAN);
  private static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(BIG_ENDIAN);
  static final int DIMENSIONS_TAG = 10;
  static final int VARIABLES_TAG = 11;
  static final int ATTRIBUTES_TAG = 12;

  /** In the order of their codes, which start at 1. */
  private enum Type {
    I8(1),
    CHAR(1),
    I16(2),
    I32(4),
    F32(4),
    F64(8),
    U8(1),
    U16(2),
    U32(4),
    I64(8),
    U64(8);

    final int size;

    Type(int size) {
      this.size = size;
    }

    double read(MemorySegment bytes, long at) {
      return switch (this) {
        case I8 -> bytes.get(JAVA_BYTE, at);
        case CHAR, U8 -> bytes.get(JAVA_BYTE, at) & 0xff;
        case I16 -> bytes.get(SHORT, at);
        case U16 -> bytes.get(SHORT, at) & 0xffff;
        case I32 -> bytes.get(INT, at);
        case U32 -> (double) Integer.toUnsignedLong(bytes.get(INT, at));
        case I64 -> (double) bytes.get(LONG, at);
        case U64 -> 2.0 * (double) (bytes.get(LONG, at) >>> 1) + (int) (bytes.get(LONG, at) & 1);
        case F32 -> Float.intBitsToFloat(bytes.get(INT, at));
        case F64 -> Double.longBitsToDouble(bytes.get(LONG, at));
      };
    }
  }

  private record Declared(
      String name, List<Dimension> dimensions, Attributes attributes, Type type, long begin) {
    boolean isInRecords() {
      return !dimensions.isEmpty() && dimensions.getFirst().isUnlimited();
    }

    /** Of the whole, or of its part of one record. As a double, it can't overflow. */
    double bytes() {
      return dimensions.stream()
          .skip(isInRecords() ? 1 : 0)
          .mapToDouble(Dimension::length)
          .reduce(type.size, (a, b) -> a * b);
    }
  }

  private final Path path;
  private final MemorySegment bytes;
  private final Cursor header;
  private final int version;

  private ClassicFile(Path path) {
    this.path = path;
    bytes = MappedFile.open(path).bytes();
    header = new Cursor(path.toString(), "NetCDF header", bytes);
    header.skip(3);
    version = header.u8();
  }

  static NetCdf read(Path path) {
    return new ClassicFile(path).read();
  }

  private NetCdf read() {
    long records = number(version == 5);
    List<Dimension> dimensions = new ArrayList<>();
    for (int left = listLength(DIMENSIONS_TAG); left > 0; left--) {
      String name = name();
      int length = count();
      dimensions.add(new Dimension(name, length, length == 0));
    }
    Attributes attributes = attributes();
    List<Declared> declared = new ArrayList<>();
    for (int left = listLength(VARIABLES_TAG); left > 0; left--) {
      declared.add(declaration(dimensions));
    }
    List<Declared> inRecords = declared.stream().filter(Declared::isInRecords).toList();
    // Each variable's part of a record is padded to four bytes, unless it is the only one.
    double recordBytes =
        inRecords.stream()
            .mapToDouble(it -> inRecords.size() == 1 ? it.bytes() : Math.ceil(it.bytes() / 4) * 4)
            .sum();
    if (records < 0 && !inRecords.isEmpty()) { // A streamed file doesn't count its records.
      records = (long) ((double) (bytes.byteSize() - inRecords.getFirst().begin) / recordBytes);
    }
    int steps = Math.clamp(records, 0, Integer.MAX_VALUE);
    return new NetCdf(
        path,
        version == 1 ? "classic" : version == 2 ? "64-bit offset" : "CDF-5",
        attributes,
        declared.stream().map(it -> variable(it, steps, recordBytes)).toList());
  }

  private Declared declaration(List<Dimension> known) {
    String name = name();
    List<Dimension> dimensions = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      int id = count();
      if (id >= known.size() || (known.get(id).isUnlimited() && !dimensions.isEmpty())) {
        throw header.error("%s can't have dimension %d of %d".formatted(name, id, known.size()));
      }
      dimensions.add(known.get(id));
    }
    Attributes attributes = attributes();
    Type type = type();
    header.skip(version == 5 ? 8 : 4); // Its size, which is wrong past 4 GiB.
    return new Declared(name, dimensions, attributes, type, number(version != 1));
  }

  private Variable variable(Declared declared, int records, double recordBytes) {
    List<Dimension> dimensions =
        declared.dimensions.stream()
            .map(it -> it.isUnlimited() ? new Dimension(it.name(), records, true) : it)
            .toList();
    int repeats = declared.isInRecords() ? records : 1;
    double end = (double) declared.begin + (repeats - 1) * recordBytes + declared.bytes();
    if (repeats > 0 && (declared.begin < 0 || !(end <= (double) bytes.byteSize()))) {
      throw new InputException(
          "%s: is cut off or damaged: %s ends at byte %.0f, but the file has %d"
              .formatted(path, declared.name, end, bytes.byteSize()));
    }
    long[] strides = new long[dimensions.size()];
    long stride = declared.type.size;
    for (int axis = strides.length - 1; axis >= 0; axis--) {
      strides[axis] = dimensions.get(axis).isUnlimited() ? (long) recordBytes : stride;
      stride *= dimensions.get(axis).length();
    }
    return new Variable(
        path,
        declared.name,
        dimensions,
        declared.attributes,
        declared.type == Type.CHAR,
        (axis, at) -> {
          long start = declared.begin;
          for (int i = 0; i < at.length; i++) {
            start += at[i] * strides[i];
          }
          double[] values = new double[dimensions.get(axis).length()];
          for (int i = 0; i < values.length; i++) {
            values[i] = declared.type.read(bytes, start + i * strides[axis]);
          }
          return values;
        });
  }

  private Attributes attributes() {
    Map<String, Object> values = new HashMap<>();
    for (int left = listLength(ATTRIBUTES_TAG); left > 0; left--) {
      String name = name();
      Type type = type();
      MemorySegment value = padded((long) count() * type.size);
      if (type == Type.CHAR) {
        values.put(name, new String(value.toArray(JAVA_BYTE), UTF_8));
      } else if (value.byteSize() > 0) {
        values.put(name, type.read(value, 0));
      }
    }
    return new Attributes(values);
  }

  private int listLength(int wanted) {
    long tag = number(false);
    int length = count();
    if (tag != wanted && (tag != 0 || length != 0)) {
      throw header.error("a list has the tag %d in place of %d".formatted(tag, wanted));
    }
    return length;
  }

  private Type type() {
    long code = number(false);
    if (code < 1 || code > Type.values().length) {
      throw header.error("there is no type " + code);
    }
    return Type.values()[(int) code - 1];
  }

  private String name() {
    return new String(padded(count()).toArray(JAVA_BYTE), UTF_8);
  }

  private MemorySegment padded(long size) {
    MemorySegment value = header.bytes(size);
    header.skip(-size & 3);
    return value;
  }

  private int count() {
    long count = number(version == 5);
    if (count < 0 || count >= Integer.MAX_VALUE) {
      throw header.error("a count of " + count + " is out of range");
    }
    return (int) count;
  }

  private long number(boolean wide) {
    return wide ? Long.reverseBytes(header.u64()) : Integer.reverseBytes(header.s32());
  }
}
