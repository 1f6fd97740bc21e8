package dev.optweave.binary.flow;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.unwind.CallFrames;
import dev.optweave.core.Lazy;
import dev.optweave.core.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Names the function at an address as {@link Code} would, without decoding the module. Only a cold
 * part that has no symbol differs: here it is a function of its own.
 */
public final class Outline {
  /** A function, by its symbol and the address of its first instruction. */
  public record Entry(String symbol, long address) {}

  private final ElfFile elf;
  private final InstructionSet isa;
  private final List<Symbol> symbols;
  private final long[] symbolAddresses;
  private final LongFunction<@Nullable Declaration> described;
  private final Lazy<Table> all;
  private final Lazy<Table> stubs;
  private final Lazy<Disassembly> stubCode;
  private final Lazy<Map<String, List<Extent>>> bySymbol = new Lazy<>(this::indexSymbols);
  private final Map<Long, Entry> entries = new ConcurrentHashMap<>();

  /** By the index of a symbol. Threads that race put in equal records. */
  private final @Nullable Extent[] ofSymbols;

  /** The arguments are those of {@link Code}. Most addresses need only the symbols. */
  public Outline(
      ElfFile elf,
      List<Symbol> symbols,
      Supplier<CallFrames> frames,
      InstructionSet isa,
      LongFunction<@Nullable Declaration> described) {
    this.elf = elf;
    this.isa = isa;
    this.symbols = symbols;
    this.described = described;
    symbolAddresses = new long[symbols.size()];
    Arrays.setAll(symbolAddresses, i -> symbols.get(i).address());
    ofSymbols = new Extent[symbols.size()];
    all = new Lazy<>(() -> new Table(Extents.find(elf, symbols, frames.get(), isa)));
    stubs = new Lazy<>(() -> new Table(Extents.stubs(elf, isa)));
    stubCode = new Lazy<>(() -> new Disassembly(elf, isa, stubs.get().extents));
  }

  public @Nullable Entry at(long address) {
    return extentAt(address) instanceof Extent extent ? entry(extent) : null;
  }

  /** The functions that have this symbol or alias, in address order. */
  public List<Entry> withSymbol(String symbol) {
    return bySymbol.get().getOrDefault(symbol, List.of()).stream().map(this::entry).toList();
  }

  /** All symbols and aliases. */
  public Set<String> symbols() {
    return bySymbol.get().keySet();
  }

  private @Nullable Extent extentAt(long address) {
    int symbol = Sorted.floor(symbolAddresses, address);
    Extent before = symbol < 0 ? null : ofSymbol(symbol);
    if (before != null && address < before.end()) {
      return before;
    } else if (before != null && isPadded(before, symbol + 1)) {
      return null; // glibc's __memcpy_chk runs through its padding into memcpy.
    } else if (elf.sectionAt(address) instanceof Section section && section.holdsStubs()) {
      return stubs.get().at(address);
    }
    return all.get().at(address);
  }

  private @Nullable Extent ofSymbol(int symbol) {
    if (ofSymbols[symbol] == null
        && elf.sectionAt(symbolAddresses[symbol]) instanceof Section section
        && !section.holdsStubs()) {
      ofSymbols[symbol] = Extents.ofSymbol(section, symbols, symbol);
    }
    return ofSymbols[symbol];
  }

  /** Whether only padding lies between an extent and a symbol. */
  private boolean isPadded(Extent extent, int next) {
    Section section = extent.section();
    return next < symbolAddresses.length
        && section.contains(symbolAddresses[next])
        && new Sweep(section, elf.bytes(section), isa)
            .isPadding(extent.end(), symbolAddresses[next]);
  }

  private Entry entry(Extent extent) {
    Entry entry = entries.get(extent.start());
    if (entry == null) {
      Extent owner = owner(extent);
      entry = new Entry(symbol(owner), owner.start());
      entries.put(extent.start(), entry);
    }
    return entry;
  }

  private Extent owner(Extent part) {
    Symbol symbol = part.symbols().isEmpty() ? null : part.symbols().getFirst();
    String name = symbol == null ? null : ColdParts.ownerName(symbol.name());
    if (symbol != null && name != null) {
      List<Extent> named = bySymbol.get().getOrDefault(name, List.of());
      for (Extent owner : named) {
        if (named.size() == 1 || Objects.equals(owner.symbols().getFirst().file(), symbol.file())) {
          return owner;
        }
      }
    }
    return part;
  }

  private String symbol(Extent extent) {
    if (extent.symbols().size() == 1) {
      return extent.symbols().getFirst().name();
    } else if (!extent.symbols().isEmpty()) {
      List<String> names = extent.symbols().stream().map(Symbol::name).toList();
      return Aliases.choose(
          names.getFirst(), names.subList(1, names.size()), () -> described.apply(extent.start()));
    }
    return extent.origin() == Origin.PLT
        ? Code.madeUpName(stubCode.get(), stubCode.get().extentAt(extent.start()))
        : Code.nameByAddress(extent);
  }

  private Map<String, List<Extent>> indexSymbols() {
    Map<String, List<Extent>> index = HashMap.newHashMap(symbols.size());
    for (Extent extent : all.get().extents) {
      for (Symbol symbol : extent.symbols()) {
        index.computeIfAbsent(symbol.name(), _ -> new ArrayList<>(1)).add(extent);
      }
    }
    return index;
  }

  /** Extents in address order. */
  private static final class Table {
    final List<Extent> extents;
    private final long[] starts;

    Table(List<Extent> extents) {
      this.extents = extents;
      starts = new long[extents.size()];
      Arrays.setAll(starts, i -> extents.get(i).start());
    }

    @Nullable Extent at(long address) {
      int last = Sorted.floor(starts, address);
      return last >= 0 && address < extents.get(last).end() ? extents.get(last) : null;
    }
  }
}
