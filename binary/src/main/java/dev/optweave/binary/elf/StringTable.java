package dev.optweave.binary.elf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.FormatException;
import java.lang.foreign.MemorySegment;

/** A section of strings, each found by its offset. */
final class StringTable {
  /** The table on the heap, for one pass over most of its strings. */
  final class Copy {
    private final byte[] text = bytes.toArray(JAVA_BYTE);

    String get(long offset) {
      if (offset < 0 || offset >= text.length) {
        throw noStringAt(offset);
      }
      int start = (int) offset;
      int end = start;
      while (text[end] != 0) {
        end++;
      }
      return new String(text, start, end - start, UTF_8);
    }
  }

  private final String file;
  private final String section;
  private final MemorySegment bytes;

  StringTable(String file, String section, MemorySegment stored) {
    this.file = file;
    this.section = section;
    long size = Math.min(stored.byteSize(), Integer.MAX_VALUE - 8);
    while (size > 0 && stored.get(JAVA_BYTE, size - 1) != 0) { // So that every string has an end.
      size--;
    }
    bytes = stored.asSlice(0, size);
  }

  long size() {
    return bytes.byteSize();
  }

  boolean has(long offset) {
    return offset >= 0 && offset < bytes.byteSize();
  }

  String get(long offset) {
    if (!has(offset)) {
      throw noStringAt(offset);
    }
    return bytes.getString(offset);
  }

  Copy copy() {
    return new Copy();
  }

  private FormatException noStringAt(long offset) {
    return new FormatException(file, section, offset, "no string starts there");
  }

  /** Compares a string with ASCII text, without decoding it. */
  boolean matches(long offset, String text) {
    for (int i = 0; i <= text.length(); i++) {
      if (!has(offset + i)
          || bytes.get(JAVA_BYTE, offset + i) != (i < text.length() ? text.charAt(i) : 0)) {
        return false;
      }
    }
    return true;
  }
}
