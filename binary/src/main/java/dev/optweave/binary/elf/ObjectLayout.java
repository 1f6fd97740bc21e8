package dev.optweave.binary.elf;

import dev.optweave.core.FormatException;
import dev.optweave.core.IntList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The made-up addresses of an object file: undefined symbols, a GOT, code, data, common blocks.
 * This order keeps each within reach of the short displacements that refer to it.
 */
final class ObjectLayout {
  /** Sections' addresses depend on no symbol, so a stripped file agrees with its debug file. */
  private static final long FIRST_SECTION = 64L << 20;

  private static final long FIRST_EXTERNAL = 16L << 20;
  private static final long ROOM_FOR_EXTERNALS = 16L << 20;
  private static final int MAX_SLOTS = 4 << 20;
  private static final long PAGE = 4096;
  private static final long LARGE_SECTION = 1L << 20;
  private static final long MAX_ALIGNMENT = 1L << 21;

  private final Machine machine;
  private final SymbolTable symbols;
  private final long[] addresses;
  private final long[] threadOffsets;
  private final IntList symbolInSlot = new IntList();
  private final int[] slotOfSymbol;
  private final Map<Integer, Long> commonAddresses = new HashMap<>();
  private final NavigableMap<Long, Integer> commonsByAddress = new TreeMap<>();
  private final int externals;
  private final long externalSpacing;
  private final long got;
  private long next = FIRST_SECTION;
  private long threadBlockSize;
  private long threadBlockAlignment = 1;

  ObjectLayout(Machine machine, List<SectionHeader> headers, SymbolTable symbols) {
    this.machine = machine;
    this.symbols = symbols;
    addresses = new long[headers.size()];
    threadOffsets = new long[headers.size()];
    for (int rank = 0; rank < 3; rank++) {
      for (int i = 0; i < addresses.length; i++) {
        SectionHeader header = headers.get(i);
        if (header.has(Section.ALLOC) && rank(header) == rank) {
          addresses[i] = place(header.size(), header.alignment());
        }
      }
    }
    placeThreadSections(headers, /* zeroed= */ false);
    placeThreadSections(headers, /* zeroed= */ true);
    // Undefined symbols get the first slots: -fpic code on AArch64 reaches only 4,096.
    slotOfSymbol = new int[symbols.size()];
    IntList defined = new IntList();
    for (int i = 1; i < symbols.size(); i++) {
      (placeSymbol(i) ? defined : symbolInSlot).add(i);
    }
    externals = symbolInSlot.size();
    for (int i = 0; i < defined.size(); i++) {
      symbolInSlot.add(defined.get(i));
    }
    for (int slot = 0; slot < symbolInSlot.size(); slot++) {
      slotOfSymbol[symbolInSlot.get(slot)] = slot;
    }
    // Far apart, so that a member of one isn't taken for the next.
    externalSpacing =
        Math.clamp(Long.highestOneBit(ROOM_FOR_EXTERNALS / (externals + 1)), 1, 1L << 16);
    got = (FIRST_SECTION - 8L * Math.min(symbols.size(), MAX_SLOTS) - 8) & -PAGE;
  }

  long sectionAddress(int index) {
    return addresses[index];
  }

  long got() {
    return got;
  }

  long gotSlot(int symbol) {
    return got + 8L * slotOfSymbol[symbol];
  }

  long address(int index, SymbolTable.Entry symbol) {
    return switch (symbol.section()) {
      case SymbolTable.ABSOLUTE -> symbol.value();
      case SymbolTable.COMMON -> commonAddresses.getOrDefault(index, 0L);
      case SymbolTable.UNDEFINED -> {
        if (index == 0) {
          yield 0;
        }
        yield symbols.hasName(symbol, "_GLOBAL_OFFSET_TABLE_")
            ? got
            : FIRST_EXTERNAL + slotOfSymbol[index] * externalSpacing;
      }
      default -> addresses[symbol.section()] + symbol.value();
    };
  }

  /** Where a thread's variable lies in this file's block of them. */
  long threadOffset(SymbolTable.Entry symbol) {
    return symbol.section() > 0 ? threadOffsets[symbol.section()] + symbol.value() : 0;
  }

  /** Where that block lies from the thread pointer: below it on x86-64, above on AArch64. */
  long threadBlock() {
    return switch (machine) {
      case X86_64 -> -align(threadBlockSize, threadBlockAlignment);
      case AARCH64 -> align(16, threadBlockAlignment);
    };
  }

  /** The undefined symbol or common block that starts at an address. */
  @Nullable String externalAt(long address) {
    long offset = address - FIRST_EXTERNAL;
    boolean external =
        offset >= 0 && offset % externalSpacing == 0 && offset / externalSpacing < externals;
    return name(
        external
            ? symbolInSlot.get((int) (offset / externalSpacing))
            : commonsByAddress.getOrDefault(address, 0));
  }

  /** The start of the undefined symbol or common block that an address may lie in, or itself. */
  long externalStart(long address) {
    Long common = address < next ? commonsByAddress.floorKey(address) : null;
    return common != null ? common : address & -externalSpacing;
  }

  @Nullable String importAt(long address) {
    return name(symbolOfSlot(address));
  }

  /** The address in a GOT slot, or -1 unless this file defines its symbol. */
  long pointerInSlot(long address) {
    int index = symbolOfSlot(address);
    SymbolTable.Entry symbol = entry(index);
    return symbol == null
            || symbol.section() == SymbolTable.UNDEFINED
            || symbol.type() == SymbolTable.STT_TLS
        ? -1
        : address(index, symbol);
  }

  private int symbolOfSlot(long address) {
    long slot = (address - got) / 8;
    boolean inside =
        address >= got && address < FIRST_SECTION && address % 8 == 0 && slot < symbolInSlot.size();
    return inside ? symbolInSlot.get((int) slot) : 0;
  }

  /** A symbol whose section exists; null for a damaged one, which the list of symbols reports. */
  SymbolTable.@Nullable Entry entry(int index) {
    try {
      SymbolTable.Entry symbol = symbols.get(Integer.toUnsignedLong(index));
      return symbol.section() < addresses.length ? symbol : null;
    } catch (FormatException e) {
      return null;
    }
  }

  private @Nullable String name(int index) {
    SymbolTable.Entry symbol = index == 0 ? null : entry(index);
    return symbol == null || !symbols.isNamed(symbol) ? null : symbols.name(symbol);
  }

  private static int rank(SectionHeader header) {
    if (header.has(Section.EXECINSTR)) {
      return 0;
    }
    return header.size() < LARGE_SECTION ? 1 : 2;
  }

  private void placeThreadSections(List<SectionHeader> headers, boolean zeroed) {
    for (int i = 0; i < headers.size(); i++) {
      SectionHeader header = headers.get(i);
      if (header.has(Section.TLS) && (header.type() == Section.NOBITS) == zeroed) {
        long alignment = usable(header.alignment());
        threadOffsets[i] = align(threadBlockSize, alignment);
        threadBlockSize = threadOffsets[i] + header.size();
        threadBlockAlignment = Math.max(threadBlockAlignment, alignment);
      }
    }
  }

  /** Gives a common block its room, and says whether the symbol is defined. */
  private boolean placeSymbol(int index) {
    SymbolTable.Entry symbol = entry(index);
    if (symbol != null && symbol.section() == SymbolTable.COMMON) {
      // The value of a common symbol is its alignment.
      long address = place(Math.clamp(symbol.size(), 0, SectionHeader.MAX_SIZE), symbol.value());
      commonAddresses.put(index, address);
      commonsByAddress.put(address, index);
    }
    return symbol == null || symbol.section() != SymbolTable.UNDEFINED;
  }

  private long place(long size, long alignment) {
    long address = align(next, Math.max(usable(alignment), 16));
    next = address + size + 1; // The end of one section must not be the start of another.
    return address;
  }

  private static long usable(long alignment) {
    return Math.clamp(Long.highestOneBit(alignment), 1, MAX_ALIGNMENT);
  }

  private static long align(long value, long alignment) {
    return (value + alignment - 1) & -alignment;
  }
}
