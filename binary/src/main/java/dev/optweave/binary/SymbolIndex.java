package dev.optweave.binary;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.core.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The symbols of a binary and of its debug file, by address. */
public final class SymbolIndex {
  private final ElfFile elf;
  private final List<Symbol> symbols = new ArrayList<>();
  private final long[] addresses;

  SymbolIndex(ElfFile elf, ElfFile debugFile) {
    this.elf = elf;
    symbols.addAll(elf.symbols());
    if (!debugFile.equals(elf)) {
      symbols.addAll(debugFile.symbols());
    }
    symbols.removeIf(symbol -> symbol.name().isEmpty());
    symbols.sort((a, b) -> Long.compare(a.address(), b.address()));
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
  List<Symbol> inCode() {
    List<Symbol> found = new ArrayList<>();
    for (Symbol symbol : symbols) {
      boolean isEntry =
          switch (symbol.type()) {
            case FUNCTION, INDIRECT_FUNCTION -> true;
            case OBJECT -> false;
            case OTHER -> symbol.binding() != Symbol.Binding.LOCAL;
          };
      if (isEntry
          && elf.sectionAt(symbol.address()) instanceof Section section
          && section.isCode()) {
        found.add(symbol);
      }
    }
    return found;
  }
}
