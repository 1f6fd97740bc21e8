package dev.optweave.binary.flow;

import dev.optweave.binary.dwarf.Declaration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses among the symbols of one function. Where a linker folded identical functions, the lines
 * and variables are those of one of them, and the name must be that one's too.
 */
final class Aliases {
  private Aliases() {}

  /** Asks for the declaration only if the symbols can be those of different functions. */
  static Function namedAsDescribed(Function function, Supplier<@Nullable Declaration> described) {
    if (function.aliases().stream().allMatch(alias -> isVariant(function.symbol(), alias))
        || !(described.get() instanceof Declaration declaration)) {
      return function;
    }
    List<String> symbols = new ArrayList<>(function.aliases());
    symbols.addFirst(function.symbol());
    for (int i = 0; i < symbols.size(); i++) {
      if (names(symbols.get(i), declaration)) {
        String symbol = symbols.remove(i);
        return function.withSymbols(symbol, List.copyOf(symbols));
      }
    }
    return function;
  }

  /** A clone's suffix, or the digit that tells the kinds of constructor and destructor apart. */
  private static boolean isVariant(String symbol, String alias) {
    if (symbol.length() != alias.length()) {
      return alias.startsWith(symbol + ".");
    }
    for (int i = 0; i < symbol.length(); i++) {
      if (symbol.charAt(i) != alias.charAt(i)
          && !(symbol.startsWith("_Z") && "CD".indexOf(symbol.charAt(i - 1)) >= 0)) {
        return false;
      }
    }
    return true;
  }

  private static boolean names(String symbol, Declaration declaration) {
    String name = declaration.name();
    String linkageName = Objects.requireNonNullElse(declaration.linkageName(), name);
    String plain = symbol.split("[.@]", 2)[0];
    if (plain.startsWith("_Z")) {
      // gcc records no linkage name for a function with internal linkage.
      return declaration.linkageName() == null
          ? plain.contains(name.length() + name)
          : isVariant(plain, linkageName);
    }
    // C libraries define __libc_malloc, and export it as malloc.
    return plain.equals(name)
        || plain.equals(linkageName)
        || (name.startsWith("_") && name.contains("_" + plain));
  }
}
