package dev.optweave.core.names;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Demangles C++, Fortran and vector-variant names. C++ names read as {@code c++filt} prints them.
 * What cannot be demangled stays as it is. Any thread may call.
 */
public final class Demangler {
  private Demangler() {}

  public static String demangle(String symbol) {
    return demangleAll(List.of(symbol)).getFirst();
  }

  /** The names, in the same order. Those that need an outside program share one run of it. */
  public static List<String> demangleAll(List<String> symbols) {
    List<Symbol> parts = new ArrayList<>(symbols.size());
    List<@Nullable String> stems = new ArrayList<>(symbols.size());
    Set<String> refused = new LinkedHashSet<>();
    for (String text : symbols) {
      Symbol symbol = Symbol.split(text);
      String stem = inProcess(symbol.stem());
      if (stem == null) {
        refused.add(symbol.stem());
      }
      parts.add(symbol);
      stems.add(stem);
    }
    Map<String, String> filtered = refused.isEmpty() ? Map.of() : CxxFilt.demangle(refused);
    List<String> names = new ArrayList<>(symbols.size());
    for (int i = 0; i < parts.size(); i++) {
      Symbol symbol = parts.get(i);
      String stem = stems.get(i);
      names.add(
          symbol.join(stem != null ? stem : filtered.getOrDefault(symbol.stem(), symbol.stem())));
    }
    return names;
  }

  private static @Nullable String inProcess(String stem) {
    if (!stem.startsWith("_Z")) {
      return FortranNames.demangle(stem);
    }
    return Expansion.isModest(stem) ? CxaDemangle.demangle(stem) : null;
  }
}
