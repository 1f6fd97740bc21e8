package dev.optweave.binary.dwarf;

import dev.optweave.core.FormatException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * A cursor for the loops that run millions of times. It reads through a small array, because a JVM
 * that has just started reads an array many times faster than a {@link MemorySegment}.
 */
final class Window {
  /** The capacity for reading an entry or two. */
  static final int GLANCE = 96;

  /** The capacity for reading on and on. */
  static final int SCAN = 4096;

  private final DebugSection section;
  private final long end;
  private final byte[] buffer;
  private long bufferOffset;
  private int at;
  private int filled;

  Window(DebugSection section, long offset, long end, int capacity) {
    this.section = section;
    this.end = end;
    this.buffer = new byte[capacity];
    seek(offset);
  }

  long offset() {
    return bufferOffset + at;
  }

  long remaining() {
    return end - offset();
  }

  boolean atEnd() {
    return offset() >= end;
  }

  void seek(long target) {
    long inBuffer = target - bufferOffset;
    if (inBuffer >= 0 && inBuffer <= filled) {
      at = (int) inBuffer;
    } else {
      leaveBuffer(target);
    }
  }

  void skip(long size) {
    if (size >= 0 && size <= filled - at) {
      at += (int) size;
    } else {
      require(size);
      leaveBuffer(offset() + size);
    }
  }

  int s8() {
    if (at == filled) {
      fill(1);
    }
    return buffer[at++];
  }

  int u8() {
    return s8() & 0xff;
  }

  int u16() {
    return u8() | u8() << 8;
  }

  long u32() {
    if (filled - at < 4) {
      fill(4);
    }
    byte[] b = buffer;
    int i = at;
    at = i + 4;
    return (b[i] & 0xff)
        | (b[i + 1] & 0xff) << 8
        | (b[i + 2] & 0xff) << 16
        | (b[i + 3] & 0xffL) << 24;
  }

  long u64() {
    return u32() | u32() << 32;
  }

  /** An offset into another section, which has 8 bytes in 64-bit DWARF and otherwise 4. */
  long sectionOffset(int offsetSize) {
    return offsetSize == 4 ? u32() : u64();
  }

  long uleb() {
    int first = s8();
    return first >= 0 ? first : longUleb(first);
  }

  long sleb() {
    long start = offset();
    long value = uleb();
    long unused = Long.SIZE - 7 * (offset() - start);
    return unused > 0 ? value << unused >> unused : value;
  }

  void skipString() {
    int next;
    do {
      next = s8();
    } while (next != 0);
  }

  /**
   * Skips records that each start with a LEB128 code, for as long as their sizes are known. It may
   * stop early, at the end of what is buffered.
   *
   * @param sizes the number of bytes that follow each code, or -1
   */
  void skipRecords(byte[] sizes) {
    byte[] b = buffer;
    int last = filled - 2 - Byte.MAX_VALUE;
    int start = at;
    while (start < last) {
      int next = start + 1;
      int code = b[start];
      if (code < 0) {
        code = (code & 0x7f) | b[next++] << 7;
      }
      if (code < 0 || code >= sizes.length || sizes[code] < 0) {
        break;
      }
      start = next + sizes[code];
    }
    at = start;
  }

  FormatException error(String problem) {
    return section.error(offset(), problem);
  }

  private long longUleb(int first) {
    long value = first & 0x7f;
    for (long shift = 7; ; shift += 7) {
      int next = s8();
      if (shift < Long.SIZE) {
        value |= (long) (next & 0x7f) << shift;
      }
      if (next >= 0) {
        return value;
      }
    }
  }

  private void leaveBuffer(long target) {
    if (target < 0 || target > end) {
      throw error("offset 0x" + Long.toHexString(target) + " lies past the end");
    }
    bufferOffset = target;
    at = 0;
    filled = 0;
  }

  private void fill(int needed) {
    require(needed);
    bufferOffset += at;
    at = 0;
    filled = (int) Math.min(buffer.length, end - bufferOffset);
    MemorySegment.copy(section.bytes(), ValueLayout.JAVA_BYTE, bufferOffset, buffer, 0, filled);
  }

  private void require(long size) {
    if (size < 0 || size > remaining()) {
      throw error("need " + Long.toUnsignedString(size) + " bytes, " + remaining() + " left");
    }
  }
}
