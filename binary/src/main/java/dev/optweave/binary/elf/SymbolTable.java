package dev.optweave.binary.elf;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.Warnings;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

  static final int UNDEFINED = 0;
  static final int ABSOLUTE = -1;
  static final int COMMON = -2;
  static final int STT_TLS = 6;
  static final int STT_GNU_IFUNC = 10;
  private static final int ENTRY_SIZE = 24;
  private static final ValueLayout.OfLong WORD =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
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
    return (int) Math.min(entries.remaining() / ENTRY_SIZE, Integer.MAX_VALUE / 4);
  }

  Entry get(long index) {
    Cursor in = entries.at(index * ENTRY_SIZE);
    return decode(index, in.u64(), in.u64(), in.u64());
  }

  /** The first word holds st_name, st_info, st_other and st_shndx. */
  private Entry decode(long index, long first, long value, long size) {
    int info = (int) (first >>> 32) & 0xff;
    int section = (int) (first >>> 48);
    if (section == SHN_XINDEX) {
      section = wideIndexes.at(index * 4).s32() & Integer.MAX_VALUE;
    } else if (section >= SHN_LORESERVE) {
      section = section == SHN_ABS ? ABSOLUTE : COMMON;
    }
    return new Entry(first & 0xffffffffL, info & 0xf, info >> 4, section, value, size);
  }

  String name(Entry entry) {
    return withoutVersion(names.get(entry.nameAt()));
  }

  private static String withoutVersion(String name) {
    int version = name.indexOf('@');
    return version > 0 ? name.substring(0, version) : name;
  }

  boolean isNamed(Entry entry) {
    return entry.nameAt() != 0 && names.has(entry.nameAt());
  }

  boolean hasName(Entry entry, String name) {
    return names.matches(entry.nameAt(), name);
  }

  boolean contains(String name) {
    for (long i = 1; i < size(); i++) {
      if (names.matches(entries.at(i * ENTRY_SIZE).u32(), name)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Lists what is defined.
   *
   * @param layout the addresses of an object file
   * @param inferred whether the sections were inferred, and so aren't those that entries refer to
   */
  Defined defined(
      ElfFile file, @Nullable ObjectLayout layout, boolean inferred, Warnings warnings) {
    List<Symbol> symbols = new ArrayList<>(size());
    List<Symbol> mapping = new ArrayList<>();
    // Names can share bytes. Far more than this is a table that has lost the ends of its strings.
    long budget = 16 * names.size() + 256L * size();
    // Copies in arrays are read several times as fast as a mapping until the JIT has warmed up.
    int count = size();
    long[] words = entries.at(0).bytes((long) count * ENTRY_SIZE).toArray(WORD);
    StringTable.Copy text = names.copy();
    String source = null;
    int damaged = 0;
    for (int i = 1; i < count; i++) {
      try {
        Entry entry = decode(i, words[3 * i], words[3 * i + 1], words[3 * i + 2]);
        if (budget < 0 || (!inferred && entry.section() >= file.sections().size())) {
          damaged++;
        } else if (entry.type() == STT_FILE) {
          source = isNamed(entry) ? text.get(entry.nameAt()) : null;
          budget -= source == null ? 0 : source.length();
        } else if (namesAnAddress(entry)) {
          long address = layout == null ? entry.value() : layout.address(i, entry);
          int section = inferred ? sectionAt(file, address) : Math.max(entry.section(), 0);
          String name = withoutVersion(text.get(entry.nameAt()));
          budget -= name.length();
          Symbol.Binding binding = binding(entry);
          Symbol symbol =
              new Symbol(
                  name,
                  address,
                  entry.size(),
                  type(entry),
                  binding,
                  section,
                  binding == Symbol.Binding.LOCAL ? source : null);
          (file.machine() == Machine.AARCH64 && isMapping(name) ? mapping : symbols).add(symbol);
        }
      } catch (FormatException e) {
        damaged++;
      }
    }
    if (damaged > 0) {
      warnings.add(
          "damaged symbol tables",
          file.name() + ": skipped damaged symbols, " + damaged + " of " + size());
    }
    return new Defined(
        Collections.unmodifiableList(symbols), Collections.unmodifiableList(mapping));
  }

  private static boolean namesAnAddress(Entry entry) {
    return entry.section() != UNDEFINED
        && entry.nameAt() != 0
        && entry.type() != STT_SECTION
        && entry.type() != STT_TLS;
  }

  private static int sectionAt(ElfFile file, long address) {
    Section section = file.sectionAt(address);
    return section == null ? 0 : section.index();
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
