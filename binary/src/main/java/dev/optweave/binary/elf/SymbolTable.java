package dev.optweave.binary.elf;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.Warnings;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** The entries of .symtab or .dynsym, decoded on request. */
final class SymbolTable {
  /**
   * One entry.
   *
   * @param section an index, or UNDEFINED, ABSOLUTE or COMMON
   */
  record Entry(long nameAt, int type, int binding, int section, long value, long size) {}

  /** The symbols that a table defines, with AArch64's marks of code and data kept apart. */
  record Defined(List<Symbol> symbols, List<Symbol> mappingSymbols) {}

  static final int ENTRY_SIZE = 24;
  static final int UNDEFINED = 0;
  static final int ABSOLUTE = -1;
  static final int COMMON = -2;
  static final int STT_TLS = 6;
  static final int STT_GNU_IFUNC = 10;
  private static final int STT_OBJECT = 1;
  private static final int STT_FUNC = 2;
  private static final int STT_SECTION = 3;
  private static final int STT_FILE = 4;
  private static final int SHN_LORESERVE = 0xff00;
  private static final int SHN_ABS = 0xfff1;
  private static final int SHN_XINDEX = 0xffff;

  private final Cursor entries;
  private final Cursor wideIndexes;
  private final StringTable names;

  /** The table in the first section of a type. It is empty if there is no such section. */
  SymbolTable(String file, MemorySegment bytes, List<SectionHeader> headers, int type) {
    SectionHeader table = SectionHeader.NULL;
    SectionHeader indexes = SectionHeader.NULL;
    for (SectionHeader header : headers) {
      if (header.type() == type && table.size() == 0) {
        table = header;
      } else if (header.type() == Section.SYMTAB_SHNDX) {
        indexes = header;
      }
    }
    SectionHeader strings =
        table.link() > 0 && table.link() < headers.size()
            ? headers.get(table.link())
            : SectionHeader.NULL;
    entries = new Cursor(file, table.name(), table.stored(bytes));
    wideIndexes = new Cursor(file, ".symtab_shndx", indexes.stored(bytes));
    names = new StringTable(file, "symbol names", strings.stored(bytes));
  }

  int size() {
    return (int) Math.min(entries.remaining() / ENTRY_SIZE, Integer.MAX_VALUE);
  }

  Entry get(long index) {
    Cursor in = entries.at(index * ENTRY_SIZE);
    long nameAt = in.u32();
    int info = in.u8();
    in.skip(1);
    int section = in.u16();
    if (section == SHN_XINDEX) {
      section = wideIndexes.at(index * 4).s32() & Integer.MAX_VALUE;
    } else if (section >= SHN_LORESERVE) {
      section = section == SHN_ABS ? ABSOLUTE : COMMON;
    }
    return new Entry(nameAt, info & 0xf, info >> 4, section, in.u64(), in.u64());
  }

  /** The entry's name without any @VERSION. */
  String name(Entry entry) {
    String name = names.get(entry.nameAt());
    int version = name.indexOf('@');
    return version > 0 ? name.substring(0, version) : name;
  }

  /** Lists what is defined. In an object file, values count from the start of their section. */
  Defined defined(ElfFile file, Warnings warnings) {
    List<Section> sections = file.sections();
    List<Symbol> symbols = new ArrayList<>(size());
    List<Symbol> mapping = new ArrayList<>();
    String source = null;
    int damaged = 0;
    for (int i = 1; i < size(); i++) {
      try {
        Entry entry = get(i);
        if (entry.type() == STT_FILE) {
          String name = names.get(entry.nameAt());
          source = name.isEmpty() ? null : name;
        } else if (entry.section() >= sections.size()) {
          damaged++;
        } else if (entry.section() != UNDEFINED
            && entry.section() != COMMON
            && entry.type() != STT_SECTION
            && entry.nameAt() != 0) {
          int section = Math.max(entry.section(), 0);
          long base = file.kind() == ElfFile.Kind.OBJECT ? sections.get(section).address() : 0;
          Symbol symbol =
              new Symbol(
                  name(entry),
                  base + entry.value(),
                  entry.size(),
                  type(entry),
                  binding(entry),
                  section,
                  entry.binding() == 0 ? source : null);
          (file.machine() == Machine.AARCH64 && isMapping(symbol.name()) ? mapping : symbols)
              .add(symbol);
        }
      } catch (FormatException e) {
        damaged++;
      }
    }
    if (damaged > 0) {
      warnings.add(
          "damaged symbol tables", file.name() + ": skipped " + damaged + " damaged symbols");
    }
    return new Defined(List.copyOf(symbols), List.copyOf(mapping));
  }

  private static boolean isMapping(String name) {
    return (name.startsWith("$x") || name.startsWith("$d"))
        && (name.length() == 2 || name.charAt(2) == '.');
  }

  private static Symbol.Type type(Entry entry) {
    return switch (entry.type()) {
      case STT_FUNC -> Symbol.Type.FUNCTION;
      case STT_GNU_IFUNC -> Symbol.Type.INDIRECT_FUNCTION;
      case STT_OBJECT -> Symbol.Type.OBJECT;
      default -> Symbol.Type.OTHER;
    };
  }

  private static Symbol.Binding binding(Entry entry) {
    return switch (entry.binding()) {
      case 0 -> Symbol.Binding.LOCAL;
      case 2 -> Symbol.Binding.WEAK;
      default -> Symbol.Binding.GLOBAL;
    };
  }
}
