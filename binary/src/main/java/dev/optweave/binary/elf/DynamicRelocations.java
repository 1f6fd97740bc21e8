package dev.optweave.binary.elf;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.LongList;
import dev.optweave.core.Warnings;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the dynamic loader would store in a linked file, were it loaded at its own addresses. */
final class DynamicRelocations {
  private enum Action {
    RELATIVE,
    SYMBOL,
    GOT_SLOT,
    RESOLVER,
    OTHER
  }

  private final ElfFile file;
  private final SymbolTable symbols;
  private final Map<Long, String> imports = new HashMap<>();
  private final long[] places;
  private final long[] pointers;

  DynamicRelocations(ElfFile file, SymbolTable symbols, Warnings warnings) {
    this.file = file;
    this.symbols = symbols;
    LongList foundPlaces = new LongList();
    LongList foundPointers = new LongList();
    for (Section section : file.sections()) {
      try {
        if (section.isAllocated() && section.type() == Section.RELA) {
          readRela(file.cursor(section), foundPlaces, foundPointers);
        } else if (section.isAllocated() && section.type() == Section.RELR) {
          readRelr(file.cursor(section), foundPlaces, foundPointers);
        } else if (section.type() == Section.ANDROID_RELA) {
          warnings.add(
              "sections with skipped relocations",
              file.name()
                  + ": skipped "
                  + section.name()
                  + ": Android's packed relocations are not supported");
        }
      } catch (FormatException e) {
        warnings.add(
            "damaged sections", e.getMessage() + "; skipped the rest of " + section.name());
      }
    }
    places = foundPlaces.toArray();
    Arrays.sort(places);
    pointers = new long[places.length];
    for (int i = 0; i < places.length; i++) {
      pointers[Arrays.binarySearch(places, foundPlaces.get(i))] = foundPointers.get(i);
    }
  }

  @Nullable String importAt(long address) {
    return imports.get(address);
  }

  long pointerAt(long address) {
    int i = Arrays.binarySearch(places, address);
    if (i >= 0) {
      return pointers[i];
    }
    // In a file that can be loaded anywhere, a word without a relocation is only a number.
    return file.kind() == ElfFile.Kind.EXECUTABLE ? file.wordAt(address) : -1;
  }

  private void readRela(Cursor in, LongList foundPlaces, LongList foundPointers) {
    Map<Long, String> resolvers = null;
    while (!in.atEnd()) {
      long place = in.u64();
      Action action = action(in.s32());
      long index = in.u32();
      long addend = in.u64();
      long pointer = -1;
      switch (action) {
        case RELATIVE -> pointer = addend;
        case SYMBOL, GOT_SLOT -> {
          SymbolTable.Entry symbol = symbols.get(index);
          if (symbol.section() != SymbolTable.UNDEFINED
              && symbol.type() != SymbolTable.STT_GNU_IFUNC) {
            pointer = symbol.value() + addend;
          }
          if (action == Action.GOT_SLOT) {
            imports.put(place, symbols.name(symbol));
          }
        }
        case RESOLVER -> {
          resolvers = resolvers != null ? resolvers : resolverNames();
          String name = resolvers.get(addend);
          if (name != null) {
            imports.put(place, name);
          }
        }
        case OTHER -> {}
      }
      foundPlaces.add(place);
      foundPointers.add(pointer);
    }
  }

  /** An even word is a place, and an odd one a bitmap of the next 63 (gABI, "Relocation"). */
  private void readRelr(Cursor in, LongList foundPlaces, LongList foundPointers) {
    long next = 0;
    long previous = Long.MIN_VALUE;
    while (!in.atEnd()) {
      long word = in.u64();
      boolean bitmap = (word & 1) != 0;
      long first = bitmap ? next : word;
      for (long bits = bitmap ? word >>> 1 : 1; bits != 0; bits &= bits - 1) {
        long place = first + 8L * Long.numberOfTrailingZeros(bits);
        if (place <= previous || file.sectionAt(place) == null) {
          throw in.error("a relocation is out of order or in no section");
        }
        previous = place;
        foundPlaces.add(place);
        foundPointers.add(file.wordAt(place));
      }
      next = first + 8L * (bitmap ? 63 : 1);
    }
  }

  /** Of a resolver's aliases, the shortest is the one that programs call: memcpy, not __memcpy. */
  private Map<Long, String> resolverNames() {
    Map<Long, String> names = new HashMap<>();
    for (Symbol symbol : file.symbols()) {
      if (symbol.type() == Symbol.Type.INDIRECT_FUNCTION) {
        names.merge(symbol.address(), symbol.name(), (a, b) -> b.length() < a.length() ? b : a);
      }
    }
    return names;
  }

  private Action action(int type) {
    return switch (file.machine()) {
      case X86_64 ->
          switch (type) {
            case 1 -> Action.SYMBOL; // R_X86_64_64
            case 6, 7 -> Action.GOT_SLOT; // GLOB_DAT, JUMP_SLOT
            case 8 -> Action.RELATIVE;
            case 37 -> Action.RESOLVER; // IRELATIVE
            default -> Action.OTHER;
          };
      case AARCH64 ->
          switch (type) {
            case 257 -> Action.SYMBOL; // R_AARCH64_ABS64
            case 1025, 1026 -> Action.GOT_SLOT; // GLOB_DAT, JUMP_SLOT
            case 1027 -> Action.RELATIVE;
            case 1032 -> Action.RESOLVER; // IRELATIVE
            default -> Action.OTHER;
          };
    };
  }
}
