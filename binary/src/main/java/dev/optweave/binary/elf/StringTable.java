package dev.optweave.binary.elf;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import java.lang.foreign.MemorySegment;

/** A section of strings, each found by its offset. */
record StringTable(String file, String section, MemorySegment bytes) {
  String get(long offset) {
    if (offset >= 0 && offset < bytes.byteSize()) {
      return new Cursor(file, section, bytes).at(offset).string();
    }
    throw new FormatException(file, section, offset, "no string starts there");
  }
}
