package dev.optweave.binary.elf;

import dev.optweave.binary.elf.Relocation.Outcome;
import dev.optweave.core.Cursor;
import dev.optweave.core.Warnings;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Applies an object file's relocations to private copies of its sections, as a linker would. */
final class ObjectRelocations {
  private static final String SKIPPED = "sections with skipped relocations";
  private static final int ENTRY_SIZE = 24;

  private final String file;
  private final Machine machine;
  private final ObjectLayout layout;
  private final SectionContents contents;
  private final Warnings warnings;
  private final Map<Integer, List<Integer>> tablesByTarget = new HashMap<>();

  ObjectRelocations(
      String file,
      Machine machine,
      List<SectionHeader> headers,
      ObjectLayout layout,
      SectionContents contents,
      Warnings warnings) {
    this.file = file;
    this.machine = machine;
    this.layout = layout;
    this.contents = contents;
    this.warnings = warnings;
    for (int i = 0; i < headers.size(); i++) {
      SectionHeader header = headers.get(i);
      if (header.type() == Section.RELA) {
        tablesByTarget.computeIfAbsent(header.info(), _ -> new ArrayList<>()).add(i);
      } else if (header.type() == Section.REL || header.type() == Section.CREL) {
        warnings.add(
            SKIPPED,
            file
                + ": skipped "
                + header.name()
                + ": only relocations in the RELA format are applied");
      }
    }
  }

  MemorySegment relocated(Section section) {
    MemorySegment stored = contents.read(section.index());
    List<Integer> tables = tablesByTarget.get(section.index());
    if (tables == null || stored.byteSize() == 0) {
      return stored;
    }
    MemorySegment bytes = contents.allocate(section.name(), stored.byteSize()).copyFrom(stored);
    Map<String, Integer> skipped = new TreeMap<>();
    for (int table : tables) {
      Cursor in = new Cursor(file, "relocations", contents.read(table));
      while (in.remaining() >= ENTRY_SIZE) {
        long offset = in.u64();
        int type = in.s32();
        switch (apply(section, bytes, offset, type, in.s32(), in.u64())) {
          case APPLIED -> {}
          case UNKNOWN_TYPE -> skipped.merge("of the unsupported type " + type, 1, Integer::sum);
          case DOES_NOT_FIT -> skipped.merge("damaged or out of range", 1, Integer::sum);
        }
      }
    }
    for (Map.Entry<String, Integer> kind : skipped.entrySet()) {
      warnings.add(
          SKIPPED,
          file
              + ": "
              + section.name()
              + ": skipped relocations, "
              + kind.getValue()
              + " "
              + kind.getKey()
              + "; the addresses there are wrong");
    }
    return bytes.asReadOnly();
  }

  private Outcome apply(
      Section section, MemorySegment bytes, long offset, int type, int index, long addend) {
    SymbolTable.Entry symbol = layout.entry(index);
    if (symbol == null) {
      return Outcome.DOES_NOT_FIT;
    }
    Relocation relocation =
        new Relocation(
            bytes,
            offset,
            section.address() + offset,
            layout.address(index, symbol) + addend,
            addend,
            symbol.size(),
            layout.gotSlot(index),
            layout.threadOffset(symbol) + addend);
    return switch (machine) {
      case X86_64 -> X86Relocations.apply(type, relocation, layout);
      case AARCH64 -> Aarch64Relocations.apply(type, relocation, layout);
    };
  }
}
