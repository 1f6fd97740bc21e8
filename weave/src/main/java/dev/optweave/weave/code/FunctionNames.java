package dev.optweave.weave.code;

import dev.optweave.binary.Binary;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.Lazy;
import dev.optweave.core.names.Demangler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The readable names of a module's functions, and the functions of each symbol. */
public final class FunctionNames {
  /** gfortran's symbols for a main program and a contained procedure, then any clone's suffix. */
  private static final Pattern UNTELLING = Pattern.compile("(MAIN__|[a-z]\\w*+\\.\\d++)(\\..+)?");

  private final Binary binary;
  private final Lazy<List<String>> names = new Lazy<>(this::readAll);
  private final Lazy<Map<String, List<Function>>> bySymbol;

  FunctionNames(Binary binary) {
    this.binary = binary;
    bySymbol = new Lazy<>(() -> index(binary.code().functions()));
  }

  /** One name. It doesn't wait for all to be demangled. */
  public String of(Function function) {
    return names.isMade()
        ? all().get(function.index())
        : declaredOr(function, Demangler.demangle(function.symbol()));
  }

  /** Whether a symbol, once demangled, is its function's name. */
  public static boolean isTelling(String symbol) {
    return (symbol.indexOf('.') < 0 && !symbol.equals("MAIN__"))
        || !UNTELLING.matcher(symbol).matches();
  }

  /** All names, by the function's index. */
  public List<String> all() {
    return names.get();
  }

  /** The functions that have this symbol or alias, in address order. Static ones can share it. */
  public List<Function> withSymbol(String symbol) {
    return bySymbol.get().getOrDefault(symbol, List.of());
  }

  private List<String> readAll() {
    List<Function> functions = binary.code().functions();
    List<String> demangled =
        Demangler.demangleAll(functions.stream().map(Function::symbol).toList());
    return functions.stream().map(it -> declaredOr(it, demangled.get(it.index()))).toList();
  }

  /** The name in the source, for a function whose symbol doesn't hold it whole. */
  private String declaredOr(Function function, String demangled) {
    Matcher symbol = UNTELLING.matcher(function.symbol());
    if (!symbol.matches()) {
      return demangled;
    }
    // An OpenMP region is declared with its symbol for a name.
    List<Function> named =
        OutlinedRegions.isOutlined(function) ? withSymbol(symbol.group(1)) : List.of(function);
    Declaration declared =
        named.size() == 1
            ? binary.declarationAt(
                binary.code().instructions().address(named.getFirst().entryRow()))
            : null;
    if (declared == null || declared.name().equals(Declaration.UNKNOWN_NAME)) {
      return demangled;
    }
    String suffix = symbol.group(2) == null ? "" : " [clone " + symbol.group(2) + "]";
    return declared.qualifiedName() + suffix;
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
