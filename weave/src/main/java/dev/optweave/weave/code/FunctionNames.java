package dev.optweave.weave.code;

import dev.optweave.binary.Binary;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.Lazy;
import dev.optweave.core.names.Demangler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The readable names of a module's functions, and the functions of each symbol. */
public final class FunctionNames {
  private final Lazy<List<String>> names;
  private final Lazy<Map<String, List<Function>>> bySymbol;

  FunctionNames(Binary binary) {
    names =
        new Lazy<>(
            () ->
                Demangler.demangleAll(
                    binary.code().functions().stream().map(Function::symbol).toList()));
    bySymbol = new Lazy<>(() -> index(binary.code().functions()));
  }

  /** One name. It doesn't wait for all to be demangled. */
  public String of(Function function) {
    return names.isMade() ? all().get(function.index()) : Demangler.demangle(function.symbol());
  }

  /** All names, by the function's index. */
  public List<String> all() {
    return names.get();
  }

  /** The functions that have this symbol or alias, in address order. Static ones can share it. */
  public List<Function> withSymbol(String symbol) {
    return bySymbol.get().getOrDefault(symbol, List.of());
  }

  private static Map<String, List<Function>> index(List<Function> functions) {
    Map<String, List<Function>> index = HashMap.newHashMap(functions.size());
    for (Function function : functions) {
      index.computeIfAbsent(function.symbol(), _ -> new ArrayList<>(1)).add(function);
      for (String alias : function.aliases()) {
        index.computeIfAbsent(alias, _ -> new ArrayList<>(1)).add(function);
      }
    }
    return index;
  }
}
