package dev.optweave.binary.flow;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.unwind.CallFrames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Divides the code sections into extents: by symbols, then unwind tables, then the code itself. */
final class Extents {
  private final CallFrames frames;
  private final List<Symbol> symbols;
  private final List<Extent> found = new ArrayList<>();
  private int nextSymbol;
  private int nextFrame;

  private Extents(CallFrames frames, List<Symbol> symbols) {
    this.frames = frames;
    this.symbols = symbols;
  }

  /** The extents in address order. They don't overlap, and only padding lies between them. */
  static List<Extent> find(
      ElfFile elf, List<Symbol> symbols, CallFrames frames, InstructionSet isa) {
    Extents extents = new Extents(frames, symbols);
    for (Section section : codeSections(elf)) {
      if (!section.holdsStubs()) {
        Sweep sweep = new Sweep(section, elf.bytes(section), isa);
        extents.divide(section, section.address() + elf.bytes(section).byteSize(), sweep);
        sweep.functions(extents.found);
      }
    }
    extents.found.addAll(stubs(elf, isa));
    extents.found.sort(Comparator.comparingLong(Extent::start));
    return extents.found;
  }

  /** Those of {@link #find} that are in procedure linkage tables. */
  static List<Extent> stubs(ElfFile elf, InstructionSet isa) {
    List<Extent> found = new ArrayList<>();
    for (Section section : codeSections(elf)) {
      if (section.holdsStubs()) {
        new Sweep(section, elf.bytes(section), isa).stubs(found);
      }
    }
    return found;
  }

  /**
   * The extent that {@link #find} starts at a symbol, if the symbol table alone tells: that takes a
   * function with a size.
   *
   * @param last the last of the symbols at that address
   */
  static @Nullable Extent ofSymbol(Section section, List<Symbol> symbols, int last) {
    long start = symbols.get(last).address();
    int first = last;
    while (first > 0 && symbols.get(first - 1).address() == start) {
      first--;
    }
    List<Symbol> names = preferredFirst(symbols.subList(first, last + 1));
    long size = largestSize(names);
    if (size == 0 || !isFunction(names.getFirst())) {
      return null;
    }
    long limit = Math.min(functionFrom(symbols, last + 1), section.address() + section.size());
    return new Extent(section, start, start + Math.min(size, limit - start), Origin.SYMBOL, names);
  }

  /** In address order, without those that overlap one before. */
  private static List<Section> codeSections(ElfFile elf) {
    List<Section> sections = new ArrayList<>(elf.sections());
    sections.removeIf(section -> !section.isCode());
    sections.sort((a, b) -> Long.compare(a.address(), b.address()));
    List<Section> kept = new ArrayList<>();
    long covered = 0;
    for (Section section : sections) {
      long end = section.address() + elf.bytes(section).byteSize();
      if (section.address() >= covered && end > section.address()) {
        kept.add(section);
        covered = end;
      }
    }
    return kept;
  }

  private void divide(Section section, long sectionEnd, Sweep sweep) {
    long at = section.address();
    while (at < sectionEnd) {
      long start = Math.min(Math.min(symbolFrom(at, false), frameFrom(at)), sectionEnd);
      sweep.addGap(at, start);
      if (start == sectionEnd) {
        return;
      }
      List<Symbol> names = takeSymbols(start);
      long size = largestSize(names);
      if (size == 0 && frameFrom(start) == start) {
        size = frames.end(nextFrame) - start;
      }
      // A label inside a function doesn't end it, but the start of another function does.
      long limit = Math.min(symbolFrom(start + 1, size > 0), sectionEnd);
      at =
          size > 0
              ? start + Math.min(size, limit - start)
              : sweep.withoutPadding(start, Math.min(limit, frameFrom(start + 1)));
      Origin origin = names.isEmpty() ? Origin.UNWIND : Origin.SYMBOL;
      found.add(new Extent(section, start, at, origin, names));
    }
  }

  private long symbolFrom(long address, boolean functionsOnly) {
    while (nextSymbol < symbols.size() && symbols.get(nextSymbol).address() < address) {
      nextSymbol++;
    }
    if (functionsOnly) {
      return functionFrom(symbols, nextSymbol);
    }
    return nextSymbol < symbols.size() ? symbols.get(nextSymbol).address() : Long.MAX_VALUE;
  }

  private static long functionFrom(List<Symbol> symbols, int first) {
    for (int i = first; i < symbols.size(); i++) {
      if (isFunction(symbols.get(i))) {
        return symbols.get(i).address();
      }
    }
    return Long.MAX_VALUE;
  }

  private long frameFrom(long address) {
    while (nextFrame < frames.size() && frames.start(nextFrame) < address) {
      nextFrame++;
    }
    return nextFrame < frames.size() ? frames.start(nextFrame) : Long.MAX_VALUE;
  }

  private List<Symbol> takeSymbols(long address) {
    int first = nextSymbol;
    while (nextSymbol < symbols.size() && symbols.get(nextSymbol).address() == address) {
      nextSymbol++;
    }
    return preferredFirst(symbols.subList(first, nextSymbol));
  }

  private static long largestSize(List<Symbol> names) {
    long size = 0;
    for (Symbol symbol : names) {
      size = Math.max(size, symbol.size());
    }
    return size;
  }

  private static List<Symbol> preferredFirst(List<Symbol> names) {
    List<Symbol> here = new ArrayList<>(names);
    if (here.size() > 1) {
      here.sort(Extents::byPreference);
      Set<String> seen = new HashSet<>();
      here.removeIf(symbol -> !seen.add(symbol.name()));
    }
    return here;
  }

  /** Prefers the name that users write: malloc to __libc_malloc, and a constructor's C2 to C1. */
  private static int byPreference(Symbol a, Symbol b) {
    int order = Integer.compare(rank(a), rank(b));
    if (order == 0) {
      order = Integer.compare(a.name().length(), b.name().length());
    }
    return order != 0 ? order : b.name().compareTo(a.name());
  }

  private static int rank(Symbol symbol) {
    return (isFunction(symbol) ? 0 : 4)
        + (symbol.binding() == Symbol.Binding.LOCAL ? 2 : 0)
        + (symbol.name().startsWith("_") ? 1 : 0);
  }

  private static boolean isFunction(Symbol symbol) {
    return symbol.type() == Symbol.Type.FUNCTION || symbol.type() == Symbol.Type.INDIRECT_FUNCTION;
  }
}
