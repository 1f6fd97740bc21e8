package dev.optweave.binary.flow;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.elf.ElfFile;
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
import org.jspecify.annotations.Nullable;

/**
 * Names the function at an address as {@link Code} would, without decoding the module. Only a cold
 * part that has no symbol differs: here it is a function of its own.
 */
public final class Outline {
  /** A function, by its symbol and the address of its first instruction. */
  public record Entry(String symbol, long address) {}

  private final List<Extent> extents;
  private final long[] starts;
  private final LongFunction<@Nullable Declaration> described;
  private final Lazy<Disassembly> stubs;
  private final Lazy<Map<String, List<Integer>>> bySymbol = new Lazy<>(this::indexSymbols);
  private final Map<Integer, Entry> entries = new ConcurrentHashMap<>();

  /** The arguments are those of {@link Code}. */
  public Outline(
      ElfFile elf,
      List<Symbol> symbols,
      CallFrames frames,
      InstructionSet isa,
      LongFunction<@Nullable Declaration> described) {
    this.described = described;
    extents = Extents.find(elf, symbols, frames, isa);
    starts = new long[extents.size()];
    Arrays.setAll(starts, i -> extents.get(i).start());
    stubs =
        new Lazy<>(
            () ->
                new Disassembly(
                    elf, isa, extents.stream().filter(it -> it.origin() == Origin.PLT).toList()));
  }

  public @Nullable Entry at(long address) {
    int extent = Sorted.floor(starts, address);
    return extent < 0 || address >= extents.get(extent).end() ? null : entry(extent);
  }

  /** The functions that have this symbol or alias, in address order. */
  public List<Entry> withSymbol(String symbol) {
    return bySymbol.get().getOrDefault(symbol, List.of()).stream().map(this::entry).toList();
  }

  /** All symbols and aliases. */
  public Set<String> symbols() {
    return bySymbol.get().keySet();
  }

  private Entry entry(int extent) {
    Entry entry = entries.get(extent);
    if (entry == null) {
      Extent owner = owner(extents.get(extent));
      entry = new Entry(symbol(owner), owner.start());
      entries.put(extent, entry);
    }
    return entry;
  }

  private Extent owner(Extent part) {
    Symbol symbol = part.symbols().isEmpty() ? null : part.symbols().getFirst();
    String name = symbol == null ? null : ColdParts.ownerName(symbol.name());
    if (symbol != null && name != null) {
      List<Integer> named = bySymbol.get().getOrDefault(name, List.of());
      for (int candidate : named) {
        Extent owner = extents.get(candidate);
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
        ? Code.madeUpName(stubs.get(), stubs.get().extentAt(extent.start()))
        : Code.nameByAddress(extent);
  }

  private Map<String, List<Integer>> indexSymbols() {
    Map<String, List<Integer>> index = HashMap.newHashMap(extents.size());
    for (int extent = 0; extent < extents.size(); extent++) {
      for (Symbol symbol : extents.get(extent).symbols()) {
        index.computeIfAbsent(symbol.name(), _ -> new ArrayList<>(1)).add(extent);
      }
    }
    return index;
  }
}
