package dev.optweave.binary.dwarf;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.core.Cursor;
import dev.optweave.core.Warnings;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A .dwp file: split units in shared sections, with an index (DWARF 5, 7.3.5; GNU version 2). */
final class DwarfPackage {
  private final ElfFile elf;
  private final Warnings warnings;
  private final Index compilationUnits;
  private final Index typeUnits;
  private final Map<Long, DwarfFile> openTypeUnits = new ConcurrentHashMap<>();

  DwarfPackage(ElfFile elf, Warnings warnings) {
    this.elf = elf;
    this.warnings = warnings;
    compilationUnits = new Index(DebugSection.read(elf, ".debug_cu_index", warnings));
    typeUnits = new Index(DebugSection.read(elf, ".debug_tu_index", warnings));
  }

  @Nullable DwarfFile compilationUnit(Unit skeleton) {
    return open(compilationUnits, skeleton.splitId(), DebugSection.Kind.INFO, skeleton);
  }

  @Nullable DwarfFile typeUnit(long signature, Unit skeleton) {
    DebugSection.Kind home =
        typeUnits.version == 2 ? DebugSection.Kind.TYPES : DebugSection.Kind.INFO;
    return openTypeUnits.computeIfAbsent(
        signature, _ -> open(typeUnits, signature, home, skeleton));
  }

  private @Nullable DwarfFile open(Index index, long id, DebugSection.Kind home, Unit skeleton) {
    Long row = index.rows.get(id);
    if (row == null) {
      return null;
    }
    return DwarfFile.packaged(
        this,
        kind -> index.share(row, kind, DebugSection.read(elf, kind.sectionName(true), warnings)),
        home,
        skeleton);
  }

  private static final class Index {
    private final DebugSection section;
    private final Map<Long, Long> rows = new HashMap<>();
    private final Map<DebugSection.Kind, Long> columns = new EnumMap<>(DebugSection.Kind.class);
    private int version;
    private long columnCount;
    private long rowCount;
    private long offsetTable;

    Index(DebugSection section) {
      this.section = section;
      if (section.size() > 0) {
        read(section.at(0));
      }
    }

    /** The part of a section that belongs to a unit. All units share the strings. */
    DebugSection share(long row, DebugSection.Kind kind, DebugSection whole) {
      Long column = columns.get(kind);
      if (column == null) {
        return whole;
      }
      long cell = offsetTable + 4 * (row * columnCount + column);
      return whole.slice(
          section.at(cell).u32(), section.at(cell + 4 * rowCount * columnCount).u32());
    }

    private void read(Cursor in) {
      version = in.u16();
      if (version != 2 && version != 5) {
        throw in.error("unknown package version " + version);
      }
      in.skip(2);
      columnCount = in.u32();
      rowCount = in.u32();
      long slotCount = in.u32();
      Cursor ids = in.split(slotCount * Long.BYTES);
      for (long slot = 0; slot < slotCount; slot++) {
        long id = ids.u64();
        long row = in.u32();
        if (row != 0) {
          rows.put(id, row - 1);
        }
      }
      for (long column = 0; column < columnCount; column++) {
        DebugSection.Kind kind = kind(in.s32());
        if (kind != null) {
          columns.put(kind, column);
        }
      }
      offsetTable = in.offset();
    }

    private DebugSection.@Nullable Kind kind(int code) {
      return switch (code) {
        case 1 -> DebugSection.Kind.INFO;
        case 2 -> DebugSection.Kind.TYPES;
        case 3 -> DebugSection.Kind.ABBREV;
        case 4 -> DebugSection.Kind.LINE;
        case 5 -> version == 2 ? DebugSection.Kind.LOC : DebugSection.Kind.LOCLISTS;
        case 6 -> DebugSection.Kind.STR_OFFSETS;
        case 8 -> version == 2 ? null : DebugSection.Kind.RNGLISTS;
        default -> null;
      };
    }
  }
}
