package dev.optweave.binary.elf;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * A section as the file stores it. The bytes of one that {@link #readAll} gives are in the file.
 */
record SectionHeader(
    String name,
    int type,
    long flags,
    long address,
    long offset,
    long size,
    int link,
    int info,
    long alignment) {
  static final SectionHeader NULL = new SectionHeader("", 0, 0, 0, 0, 0, 0, 0, 0);

  /** No real section or common block comes near, and sums of such sizes don't overflow. */
  static final long MAX_SIZE = 1L << 40;

  private static final int SIZE = 64;
  private static final int XINDEX = 0xffff;

  /** The file's section headers, or an empty list if it has none. */
  static List<SectionHeader> readAll(
      String file, MemorySegment bytes, Header header, Warnings warnings) {
    Header.Table table = header.sections();
    if (table.offset() == 0) {
      return List.of();
    } else if (table.entrySize() != SIZE) {
      throw new InputException(
          file
              + ": its ELF header is damaged: a section header can't have "
              + table.entrySize()
              + " bytes");
    }
    Header.requireBytes(file, bytes, "section headers", table.offset(), SIZE);
    Cursor in = new Cursor(file, "section headers", bytes).at(table.offset());
    // Numbers that the ELF header has no room for are in section 0 (gABI, "Sections").
    long count = table.count() != 0 ? table.count() : in.at(table.offset() + 32).u64();
    long namesIndex =
        header.namesSection() != XINDEX ? header.namesSection() : in.at(table.offset() + 40).u32();
    Header.requireBytes(
        file, bytes, "section headers", table.offset(), count >>> 31 == 0 ? count * SIZE : -1);
    MemorySegment names = MemorySegment.NULL;
    if (namesIndex < count) {
      SectionHeader strings = read(in.at(table.offset() + namesIndex * SIZE + 4), "");
      if (Header.fits(bytes, strings.offset, strings.size)) {
        names = strings.stored(bytes);
      }
    }
    StringTable strings = new StringTable(file, "section names", names);
    List<SectionHeader> headers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long nameAt = in.u32();
      String name;
      try {
        name = i == 0 ? "" : strings.get(nameAt);
      } catch (FormatException e) {
        name = "section" + i;
        warnings.add("damaged sections", file + ": the name of section " + i + " is damaged");
      }
      SectionHeader section = read(in, name);
      if (i == 0 || section.type == 0) {
        section = NULL;
      } else if (!section.isPossibleIn(bytes)) {
        warnings.add(
            "damaged sections",
            file + ": " + name + " runs past the end of the file, and was skipped");
        section = section.emptied();
      }
      headers.add(section);
    }
    return headers;
  }

  private static SectionHeader read(Cursor in, String name) {
    SectionHeader header =
        new SectionHeader(
            name, in.s32(), in.u64(), in.u64(), in.u64(), in.u64(), in.s32(), in.s32(), in.u64());
    in.skip(8);
    return header;
  }

  /** What is left of a damaged section. */
  SectionHeader emptied() {
    return new SectionHeader(name, type, flags, address, 0, 0, link, info, alignment);
  }

  private boolean isPossibleIn(MemorySegment file) {
    return type == Section.NOBITS ? size >= 0 && size <= MAX_SIZE : Header.fits(file, offset, size);
  }

  boolean has(long flag) {
    return (flags & flag) != 0;
  }

  MemorySegment stored(MemorySegment file) {
    return type == Section.NOBITS ? MemorySegment.NULL : file.asSlice(offset, size);
  }
}
