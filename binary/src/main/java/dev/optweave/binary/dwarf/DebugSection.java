package dev.optweave.binary.dwarf;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;

/** The bytes of one DWARF section, with the names that an error needs. */
record DebugSection(String file, String name, MemorySegment bytes) {
  private static final int USUAL_STRING_BYTES = 192;

  enum Kind {
    INFO(".debug_info"),
    TYPES(".debug_types"),
    ABBREV(".debug_abbrev"),
    LINE(".debug_line"),
    STR(".debug_str"),
    LINE_STR(".debug_line_str"),
    STR_OFFSETS(".debug_str_offsets"),
    ADDR(".debug_addr"),
    ARANGES(".debug_aranges"),
    RANGES(".debug_ranges"),
    RNGLISTS(".debug_rnglists"),
    LOC(".debug_loc"),
    LOCLISTS(".debug_loclists");

    private final String sectionName;

    Kind(String sectionName) {
      this.sectionName = sectionName;
    }

    String sectionName(boolean split) {
      return split ? sectionName.concat(".dwo") : sectionName;
    }
  }

  /** The first section of that name. One that is absent or can't be unpacked has no bytes. */
  static DebugSection read(ElfFile elf, String name, Warnings warnings) {
    Section section = elf.section(name);
    return section == null
        ? new DebugSection(elf.name(), name, MemorySegment.NULL)
        : read(elf, section, warnings);
  }

  static DebugSection read(ElfFile elf, Section section, Warnings warnings) {
    try {
      return new DebugSection(elf.name(), section.name(), elf.bytes(section));
    } catch (InputException e) {
      warnings.add("damaged debug sections", e.getMessage() + "; the section is skipped");
      return new DebugSection(elf.name(), section.name(), MemorySegment.NULL);
    }
  }

  long size() {
    return bytes.byteSize();
  }

  Cursor at(long offset) {
    Cursor cursor = new Cursor(file, name, bytes);
    cursor.seek(offset);
    return cursor;
  }

  /** The string at an offset. A short one is found in a copy, which is quicker in a young JVM. */
  String string(long offset) {
    Cursor in = at(offset);
    byte[] head = new byte[(int) Math.min(in.remaining(), USUAL_STRING_BYTES)];
    MemorySegment.copy(bytes, ValueLayout.JAVA_BYTE, offset, head, 0, head.length);
    for (int length = 0; length < head.length; length++) {
      if (head[length] == 0) {
        return new String(head, 0, length, StandardCharsets.UTF_8);
      }
    }
    return in.string();
  }

  DebugSection slice(long offset, long size) {
    return new DebugSection(file, name, at(offset).bytes(size));
  }

  FormatException error(long offset, String problem) {
    return new FormatException(file, name, offset, problem);
  }
}
