package dev.optweave.core;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/** Reads little-endian values from one section of a file. A bad read says where it is bad. */
public final class Cursor {
  private static final ValueLayout.OfShort SHORT =
      ValueLayout.JAVA_SHORT_UNALIGNED.withOrder(LITTLE_ENDIAN);
  private static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(LITTLE_ENDIAN);
  private static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(LITTLE_ENDIAN);

  /** A copy of the 64-bit words from some offset on, which cursors on one section share. */
  private static final class Words {
    final long[] values = new long[1024];
    long start;
    long size;

    /** Where the words of so many bytes from an offset on are among the values. */
    int indexOf(MemorySegment bytes, long offset, int length) {
      long within = offset - start;
      if (within < 0 || within + length > size || (within & 7) != 0) {
        fill(bytes, offset);
        return 0;
      }
      return (int) within >> 3;
    }

    private void fill(MemorySegment bytes, long offset) {
      int count = (int) Math.min(values.length, (bytes.byteSize() - offset) / Long.BYTES);
      MemorySegment.copy(bytes, LONG, offset, values, 0, count);
      start = offset;
      size = (long) count * Long.BYTES;
    }
  }

  /** Reads 64-bit words straight from an array. */
  public interface WordReader {
    /** Reads as many as it likes of those from {@code from} on, and returns where it stopped. */
    int read(long[] words, int from, int to);
  }

  private final String file;
  private final String section;
  private final MemorySegment bytes;
  private final @Nullable Words words;
  private long end;
  private long offset;

  public Cursor(String file, String section, MemorySegment bytes) {
    this(file, section, bytes, null, 0, bytes.byteSize());
  }

  /**
   * For one thread that reads millions of 64-bit words in a row. It reads ahead, because a JVM that
   * has just started reads an array many times faster than a {@link MemorySegment}.
   */
  public static Cursor overWords(String file, String section, MemorySegment bytes) {
    return new Cursor(file, section, bytes, new Words(), 0, bytes.byteSize());
  }

  private Cursor(
      String file,
      String section,
      MemorySegment bytes,
      @Nullable Words words,
      long offset,
      long end) {
    this.words = words;
    this.file = file;
    this.section = section;
    this.bytes = bytes;
    this.offset = offset;
    this.end = end;
  }

  /** The place of the next read, counted from the start of the section. */
  public long offset() {
    return offset;
  }

  public long remaining() {
    return end - offset;
  }

  public boolean atEnd() {
    return offset >= end;
  }

  public void seek(long target) {
    if (Long.compareUnsigned(target, end) > 0) {
      throw error("offset 0x" + Long.toHexString(target) + " lies past the end");
    }
    offset = target;
  }

  /** A new cursor at an offset of the same section. This one stays where it is. */
  public Cursor at(long target) {
    Cursor other = new Cursor(file, section, bytes, words, offset, end);
    other.seek(target);
    return other;
  }

  /** A new cursor that can read only the next bytes. This one moves past them. */
  public Cursor split(long size) {
    long start = take(size);
    return new Cursor(file, section, bytes, words, start, start + size);
  }

  /** As {@link #split}, but it moves a cursor that was split from this one, and so makes none. */
  public Cursor splitInto(Cursor part, long size) {
    part.offset = take(size);
    part.end = offset;
    return part;
  }

  public void skip(long size) {
    take(size);
  }

  public MemorySegment bytes(long size) {
    return bytes.asSlice(take(size), size);
  }

  public int u8() {
    return s8() & 0xff;
  }

  public int s8() {
    return bytes.get(JAVA_BYTE, take(1));
  }

  public int u16() {
    return s16() & 0xffff;
  }

  public int s16() {
    return bytes.get(SHORT, take(2));
  }

  public long u32() {
    return Integer.toUnsignedLong(s32());
  }

  public int s32() {
    return bytes.get(INT, take(4));
  }

  public long u64() {
    return words == null ? word() : words.values[words.indexOf(bytes, take(8), 8)];
  }

  /** Reads a few 64-bit words into the start of an array. */
  public void u64s(long[] into, int count) {
    int length = count * Long.BYTES;
    if (words == null || count > words.values.length) {
      MemorySegment.copy(bytes, LONG, take(length), into, 0, count);
    } else {
      long[] values = words.values;
      for (int i = 0, at = words.indexOf(bytes, take(length), length); i < count; i++) {
        into[i] = values[at + i];
      }
    }
  }

  /** Offers the words that were read ahead, and moves past those that the reader takes. */
  public void offerWords(WordReader reader) {
    if (words != null && remaining() >= Long.BYTES) {
      int from = words.indexOf(bytes, offset, Long.BYTES);
      int to = (int) (Math.min(words.size, end - words.start) / Long.BYTES);
      skip((long) (reader.read(words.values, from, to) - from) * Long.BYTES);
    }
  }

  /** An unsigned LEB128 number (DWARF 5, 7.6). Bits past the 64th are dropped. */
  public long uleb() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      int next = s8();
      if (shift < Long.SIZE) {
        value |= (long) (next & 0x7f) << shift;
      }
      if (next >= 0) {
        return value;
      }
    }
  }

  /** A signed LEB128 number (DWARF 5, 7.6). */
  public long sleb() {
    long start = offset;
    long value = uleb();
    long unused = Long.SIZE - 7 * (offset - start);
    return unused > 0 ? value << unused >> unused : value;
  }

  /** A UTF-8 string that ends with a zero byte. */
  public String string() {
    long start = offset;
    skipString();
    return new String(bytes.asSlice(start, offset - start - 1).toArray(JAVA_BYTE), UTF_8);
  }

  public void skipString() {
    long at = offset;
    while (at < end && bytes.get(JAVA_BYTE, at) != 0) {
      at++;
    }
    if (at == end) {
      throw error("a string has no end");
    }
    offset = at + 1;
  }

  /** An error at the current place, for the caller to throw. */
  public FormatException error(String problem) {
    return new FormatException(file, section, offset, problem);
  }

  private long word() {
    return bytes.get(LONG, take(8));
  }

  private long take(long size) {
    long start = offset;
    if (size < 0 || size > end - start) { // A damaged 64-bit length may look negative.
      throw tooShort(size);
    }
    offset = start + size;
    return start;
  }

  private FormatException tooShort(long size) {
    return error("need " + Long.toUnsignedString(size) + " bytes, " + remaining() + " left");
  }
}
