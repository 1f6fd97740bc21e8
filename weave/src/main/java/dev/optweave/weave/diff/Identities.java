package dev.optweave.weave.diff;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Origin;
import dev.optweave.core.names.Names;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.OutlinedRegions;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Names for source functions that hold in both builds. Compilers spell template arguments and
 * lambdas in their own ways, and gcc records no linkage name for a local function, so each function
 * goes by the most exact of its names that both builds have.
 */
public final class Identities {
  private static final Pattern STRUCTOR = Pattern.compile("([CD])[124](?=[EIB])");

  private final Set<String> shared;
  private final Map<Declaration, String> known = new ConcurrentHashMap<>();

  Identities(CodeModule old, CodeModule now) {
    shared = names(old);
    shared.retainAll(names(now));
  }

  public String of(Declaration declared) {
    return known.computeIfAbsent(declared, this::choose);
  }

  /** Of a function (scope 0) or of the callee of an inlined call. */
  public String of(CodeModule module, Function function, int scope) {
    Declaration declared = module.attribution(function).declaration(scope);
    String stem = stem(function.symbol());
    // An outlined region is declared under its own symbol, or under none.
    return declared == null || (scope == 0 && OutlinedRegions.isOutlined(function))
        ? stem
        : of(declared);
  }

  /** Of what a call leads to; null for a call through a pointer. */
  public @Nullable String ofCallee(CodeModule module, int row) {
    if (module.calls().callee(row) instanceof Function callee) {
      return of(module, callee, 0);
    }
    return module.calls().imported(row) instanceof String symbol ? stem(symbol) : null;
  }

  /** Whether both builds have the function, be it as code, inlined or imported. */
  public boolean isShared(String identity) {
    return shared.contains(identity);
  }

  /** A symbol without what tells clones, regions and the variants of a constructor apart. */
  static String stem(String symbol) {
    int end = symbol.length();
    int dot = symbol.indexOf('.', Math.max(1, symbol.indexOf("_MOD_")));
    int at = symbol.indexOf('@');
    end = dot < 0 ? end : dot;
    end = at < 0 ? end : Math.min(at, end);
    String stem = symbol.substring(0, end);
    return stem.startsWith("_ZN") ? STRUCTOR.matcher(stem).replaceAll("$1\\2") : stem;
  }

  /** A name without template arguments, parameters and clone marks. */
  public static String plain(String name) {
    String brief = Names.brief(name).replace("<…>", "");
    int clone = brief.indexOf(" [clone ");
    return (clone < 0 ? brief : brief.substring(0, clone)).strip();
  }

  private String choose(Declaration declared) {
    if (declared.linkageName() instanceof String linkage && shared.contains(stem(linkage))) {
      return stem(linkage);
    }
    return shared.contains(declared.qualifiedName())
        ? declared.qualifiedName()
        : plain(declared.qualifiedName());
  }

  private static Set<String> names(CodeModule module) {
    Set<String> names = new HashSet<>();
    Set<Declaration> seen = new HashSet<>();
    for (Function function : module.functions()) {
      Attribution attribution = module.attribution(function);
      // A name that was made of an address says nothing of the other build.
      if (attribution.declaration(0) == null
          && (function.origin() == Origin.SYMBOL || function.origin() == Origin.PLT)) {
        names.add(stem(function.symbol()));
      }
      for (int scope = 0; scope < attribution.size(); scope++) {
        if (attribution.declaration(scope) instanceof Declaration declared && seen.add(declared)) {
          names.add(declared.qualifiedName());
          if (declared.linkageName() instanceof String linkage) {
            names.add(stem(linkage));
          }
        }
      }
    }
    return names;
  }
}
