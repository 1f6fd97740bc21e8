package dev.optweave.binary.elf;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.Sorted;
import dev.optweave.core.Warnings;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Infers sections for a file without section headers. The tables that the loader and the unwinder
 * are pointed to get their usual names; what lies between them is named after its permissions.
 */
final class SegmentSections {
  /** The start of an .eh_frame_hdr with a search table, in the encodings that linkers use. */
  private static final int USUAL_FRAME_HEADER = 0x3b031b01;

  private static final long[] TABLES_NEAR_SYMBOLS = {
    DynamicSection.HASH,
    DynamicSection.GNU_HASH,
    DynamicSection.STRTAB,
    DynamicSection.RELA,
    DynamicSection.JMPREL,
    DynamicSection.VERSYM,
    DynamicSection.VERDEF,
    DynamicSection.VERNEED
  };

  private final String file;
  private final MemorySegment bytes;
  private final List<Segment> loads = new ArrayList<>();
  private final List<SectionHeader> sections = new ArrayList<>(List.of(SectionHeader.NULL));
  private long[] functionStarts = {};
  private long functionsEnd;

  private SegmentSections(String file, MemorySegment bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  static List<SectionHeader> infer(
      String file, MemorySegment bytes, List<Segment> segments, Warnings warnings) {
    SegmentSections result = new SegmentSections(file, bytes);
    for (Segment segment : segments) {
      if (segment.type() == Segment.LOAD) {
        Header.requireBytes(file, bytes, "segment", segment.offset(), segment.fileSize());
        result.loads.add(segment);
      }
    }
    if (result.loads.isEmpty()) {
      throw new InputException(file + ": is damaged: it has neither sections nor segments");
    }
    for (Segment segment : segments) {
      try {
        result.addTablesOf(segment);
      } catch (FormatException e) {
        warnings.add("damaged headers", e.getMessage() + "; skipped a table");
      }
    }
    List<SectionHeader> tables = new ArrayList<>(result.sections);
    tables.sort(Comparator.comparingLong(SectionHeader::address));
    boolean codeApart =
        result.loads.stream().anyMatch(load -> !load.isExecutable() && !load.isWritable());
    for (Segment load : result.loads) {
      result.addRestOf(load, tables, codeApart);
    }
    warnings.add(
        "files without section headers",
        file + ": has no section headers; its sections were inferred from its segments");
    return result.sections;
  }

  private void addTablesOf(Segment segment) {
    switch (segment.type()) {
      case Segment.INTERP ->
          addTable(".interp", Section.PROGBITS, segment.address(), segment.fileSize(), 0);
      case Segment.NOTE ->
          addTable(".note", Section.NOTE, segment.address(), segment.fileSize(), 0);
      case Segment.DYNAMIC -> {
        addTable(".dynamic", Section.DYNAMIC, segment.address(), segment.fileSize(), 0);
        addDynamicTables(new DynamicSection(cursorAt(segment.address()).split(segment.fileSize())));
      }
      case Segment.GNU_EH_FRAME -> {
        addTable(".eh_frame_hdr", Section.PROGBITS, segment.address(), segment.fileSize(), 0);
        addFrames(segment.address());
      }
      default -> {}
    }
  }

  private void addDynamicTables(DynamicSection tags) {
    int strings = sections.size();
    addTable(
        ".dynstr",
        Section.STRTAB,
        tags.value(DynamicSection.STRTAB),
        tags.value(DynamicSection.STRSZ),
        0);
    // No tag gives the size of the symbol table, but linkers put another table right after it.
    long symbols = tags.value(DynamicSection.SYMTAB);
    long size = Long.MAX_VALUE;
    for (long tag : TABLES_NEAR_SYMBOLS) {
      if (tags.value(tag) > symbols) {
        size = Math.min(size, tags.value(tag) - symbols);
      }
    }
    addTable(".dynsym", Section.DYNSYM, symbols, size, strings);
    addTable(
        ".rela.dyn",
        Section.RELA,
        tags.value(DynamicSection.RELA),
        tags.value(DynamicSection.RELASZ),
        0);
    addTable(
        ".rela.plt",
        Section.RELA,
        tags.value(DynamicSection.JMPREL),
        tags.value(DynamicSection.PLTRELSZ),
        0);
    addTable(
        ".relr.dyn",
        Section.RELR,
        tags.value(DynamicSection.RELR),
        tags.value(DynamicSection.RELRSZ),
        0);
  }

  /** The header's search table lists each function and its entry, by address. */
  private void addFrames(long header) {
    Cursor in = cursorAt(header);
    if (in.s32() != USUAL_FRAME_HEADER) {
      throw in.error(".eh_frame_hdr has no search table of the usual kind");
    }
    long start = header + 4 + in.s32();
    Cursor table = in.split(in.u32() * 8);
    long[] starts = new long[(int) Math.min(table.remaining() / 8, Integer.MAX_VALUE - 8)];
    long end = start;
    for (int i = 0; i < starts.length; i++) {
      starts[i] = header + table.s32();
      long entryAt = header + table.s32();
      Cursor entry = cursorAt(entryAt);
      end = Math.max(end, entryAt + 4 + entry.u32());
      entry.skip(8);
      functionsEnd = starts[i] + entry.u32();
    }
    functionStarts = starts;
    addTable(".eh_frame", Section.PROGBITS, start, end - start, 0);
  }

  private void addTable(String name, int type, long address, long size, int link) {
    Segment load = loadAt(address);
    if (load != null && size > 0 && size <= load.address() + load.fileSize() - address) {
      add(name, type, Section.ALLOC, load, address, address + size, link);
    }
  }

  private void addRestOf(Segment load, List<SectionHeader> tables, boolean codeApart) {
    long at = load.address();
    long end = at + load.fileSize();
    for (SectionHeader table : tables) {
      if (table.size() > 0 && table.address() >= load.address() && table.address() < end) {
        addGap(load, at, table.address(), codeApart);
        at = Math.max(at, table.address() + table.size());
      }
    }
    addGap(load, at, end, codeApart);
    add(
        ".bss",
        Section.NOBITS,
        Section.ALLOC | Section.WRITE,
        load,
        end,
        load.address() + load.memorySize(),
        0);
  }

  private void addGap(Segment load, long start, long end, boolean codeApart) {
    long codeEnd = load.isExecutable() ? end : start;
    if (load.isExecutable() && !codeApart && functionStarts.length > 0) {
      // Constants share this segment: the code is what lies around the known functions.
      int last = Sorted.floor(functionStarts, end - 1);
      codeEnd =
          last < 0 || functionStarts[last] < start
              ? start
              : Math.min(end, Math.max(start, functionsEnd));
    }
    add(".text", Section.PROGBITS, Section.ALLOC | Section.EXECINSTR, load, start, codeEnd, 0);
    long flags = Section.ALLOC | (load.isWritable() ? Section.WRITE : 0);
    add(load.isWritable() ? ".data" : ".rodata", Section.PROGBITS, flags, load, codeEnd, end, 0);
  }

  private void add(
      String name, int type, long flags, Segment load, long start, long end, int link) {
    long offset = load.offset() + start - load.address();
    if (end - start > 0 && (type == Section.NOBITS || Header.fits(bytes, offset, end - start))) {
      sections.add(new SectionHeader(name, type, flags, start, offset, end - start, link, 0, 1));
    }
  }

  private @Nullable Segment loadAt(long address) {
    for (Segment load : loads) {
      if (Long.compareUnsigned(address - load.address(), load.fileSize()) < 0) {
        return load;
      }
    }
    return null;
  }

  private Cursor cursorAt(long address) {
    Segment load = loadAt(address);
    if (load == null) {
      throw new FormatException(file, "memory", address, "no segment is there");
    }
    return new Cursor(file, "segments", bytes).at(load.offset() + address - load.address());
  }
}
