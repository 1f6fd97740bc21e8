package dev.optweave.binary;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.core.LongList;
import dev.optweave.core.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The symbols of a binary and of its debug file, by address. */
public final class SymbolIndex {
  private final List<Symbol> symbols;
  private final long[] addresses;

  SymbolIndex(ElfFile elf, ElfFile debugFile) {
    symbols = byAddress(elf, debugFile, _ -> true);
    addresses = new long[symbols.size()];
    Arrays.setAll(addresses, i -> symbols.get(i).address());
  }

  /** The symbol that covers an address, or one without a size that stands at it. */
  public @Nullable Symbol at(long address) {
    int last = Sorted.floor(addresses, address);
    for (int i = last; i >= 0 && addresses[i] == addresses[last]; i--) {
      if (address - addresses[i] < symbols.get(i).size()) {
        return symbols.get(i);
      }
    }
    return last >= 0 && addresses[last] == address ? symbols.get(last) : null;
  }

  /** Functions, and the labels that assembly code exports without giving them a type. */
  static List<Symbol> inCode(ElfFile elf, ElfFile debugFile) {
    return byAddress(
        elf,
        debugFile,
        symbol ->
            isEntry(symbol)
                && elf.sectionAt(symbol.address()) instanceof Section section
                && section.isCode());
  }

  private static boolean isEntry(Symbol symbol) {
    return switch (symbol.type()) {
      case FUNCTION, INDIRECT_FUNCTION -> true;
      case OBJECT -> false;
      case OTHER -> symbol.binding() != Symbol.Binding.LOCAL;
    };
  }

  private static List<Symbol> byAddress(ElfFile elf, ElfFile debugFile, Predicate<Symbol> wanted) {
    List<Symbol> found = new ArrayList<>();
    LongList addresses = new LongList();
    for (ElfFile file : debugFile.equals(elf) ? List.of(elf) : List.of(elf, debugFile)) {
      for (Symbol symbol : file.symbols()) {
        if (wanted.test(symbol) && !symbol.name().isEmpty()) {
          found.add(symbol);
          addresses.add(symbol.address());
        }
      }
    }
    return Arrays.stream(Sorted.order(addresses.toArray())).mapToObj(found::get).toList();
  }
}
