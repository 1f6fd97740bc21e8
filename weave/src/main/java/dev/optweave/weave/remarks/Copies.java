package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import dev.optweave.core.Parallel;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A module's functions and inlined calls, by name and by the lines that they have code for. */
final class Copies {
  private final CodeModule module;
  private final Map<String, List<Copy>> byName = new HashMap<>();
  private final Map<String, List<Function>> byStem = new HashMap<>();
  private final Map<Long, IntList> functionsByLine = new HashMap<>();
  private final Lazy<Map<String, List<Function>>> byPlainName = new Lazy<>(this::indexPlainNames);

  Copies(CodeModule module) {
    this.module = module;
    List<Function> functions = module.functions();
    Parallel.forEach(functions.size(), i -> module.attribution(functions.get(i)));
    for (Function function : functions) {
      Attribution attribution = module.attribution(function);
      byStem.computeIfAbsent(stem(function.symbol()), _ -> new ArrayList<>(1)).add(function);
      for (int scope = 0; scope < attribution.size(); scope++) {
        if (attribution.declaration(scope) instanceof Declaration declared) {
          byName
              .computeIfAbsent(key(declared), _ -> new ArrayList<>(1))
              .add(new Copy(function, scope));
        }
        note(function, attribution.callSite(scope));
      }
      function.body().rows().forEach(row -> note(function, attribution.position(row)));
    }
  }

  /** Complete, since this index has asked for every place. */
  FileIds files() {
    return new FileIds(module.binary().debugInfo());
  }

  /** The functions of a symbol. Link-time optimization renames local ones, as in f.lto_priv.0. */
  List<Function> functions(String symbol) {
    List<Function> exact = module.names().withSymbol(symbol);
    return exact.isEmpty()
        ? byStem.getOrDefault(stem(symbol), List.of()).stream()
            .filter(f -> f.symbol().startsWith(symbol + "."))
            .toList()
        : exact;
  }

  /** The function of a symbol, its clones and its inlined copies. */
  List<Copy> of(String symbol) {
    return byName.getOrDefault(key(stem(symbol)), List.of());
  }

  /** The functions with an instruction or an inlined call at a line. */
  List<Function> functionsAt(Position position) {
    IntList indexes = functionsByLine.get(line(position));
    return indexes == null
        ? List.of()
        : Arrays.stream(indexes.toArray()).mapToObj(module.functions()::get).toList();
  }

  /**
   * The functions that a report may mean by a name that is no symbol, such as MOD::AXPY or f(int).
   */
  List<Function> named(String name) {
    List<Function> exact = module.names().withSymbol(name);
    if (!exact.isEmpty()) {
      return exact;
    }
    List<Function> alike = byPlainName.get().getOrDefault(RoutineNames.plain(name), List.of());
    exact = alike.stream().filter(f -> module.names().of(f).equals(name)).toList();
    return exact.isEmpty() ? alike : exact;
  }

  private Map<String, List<Function>> indexPlainNames() {
    Map<String, List<Function>> index = new HashMap<>();
    List<String> names = module.names().all();
    for (Function function : module.functions()) {
      Declaration declared = module.attribution(function).declaration(0);
      Stream.of(names.get(function.index()), declared == null ? function.symbol() : declared.name())
          .map(RoutineNames::plain)
          .distinct()
          .forEach(name -> index.computeIfAbsent(name, _ -> new ArrayList<>(1)).add(function));
    }
    return index;
  }

  static boolean isCopyOf(@Nullable Declaration declared, String symbol) {
    return declared != null && key(declared).equals(key(stem(symbol)));
  }

  static long line(Position position) {
    return (long) position.file() << 32 | position.line();
  }

  private void note(Function function, Position position) {
    if (position.isKnown()) {
      IntList indexes = functionsByLine.computeIfAbsent(line(position), _ -> new IntList());
      if (indexes.isEmpty() || indexes.last() != function.index()) {
        indexes.add(function.index());
      }
    }
  }

  private static String key(Declaration declared) {
    return key(Objects.requireNonNullElse(declared.linkageName(), declared.name()));
  }

  /** The variants of a constructor or destructor share their debug information. */
  private static String key(String symbol) {
    String key = symbol;
    for (int at = key.startsWith("_ZN") ? key.length() - 3 : -1; at >= 0; at--) {
      char kind = key.charAt(at);
      if ((kind == 'C' || kind == 'D')
          && "124".indexOf(key.charAt(at + 1)) >= 0
          && "EIB".indexOf(key.charAt(at + 2)) >= 0) {
        key = key.substring(0, at + 1) + key.substring(at + 2);
      }
    }
    return key;
  }

  private static String stem(String symbol) {
    return symbol.indexOf('.') > 0 ? symbol.substring(0, symbol.indexOf('.')) : symbol;
  }
}
