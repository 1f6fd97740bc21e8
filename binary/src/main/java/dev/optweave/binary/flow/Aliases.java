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

  static Function namedAsDescribed(Function function, Supplier<@Nullable Declaration> described) {
    String symbol = choose(function.symbol(), function.aliases(), described);
    if (symbol.equals(function.symbol())) {
      return function;
    }
    List<String> others = new ArrayList<>(function.aliases());
    others.remove(symbol);
    others.addFirst(function.symbol());
    return function.withSymbols(symbol, List.copyOf(others));
  }

  /** Asks for the declaration only if the symbols can be those of different functions. */
  static String choose(
      String preferred, List<String> aliases, Supplier<@Nullable Declaration> described) {
    if (aliases.stream().allMatch(alias -> isVariant(preferred, alias))
        || !(described.get() instanceof Declaration declaration)
        || names(preferred, declaration)) {
      return preferred;
    }
    return aliases.stream().filter(it -> names(it, declaration)).findFirst().orElse(preferred);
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
