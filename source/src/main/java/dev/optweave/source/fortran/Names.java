package dev.optweave.source.fortran;

import dev.optweave.source.fortran.Scope.Kind;
import dev.optweave.source.fortran.Scope.Use;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a name means, by use association and host association (Fortran 2018, 19.5.1). */
final class Names {
  /**
   * The declarations of a name.
   *
   * @param symbols the innermost first; only a generic has more than one that counts
   * @param doubtful whether it may come from a module or an included file that isn't there
   */
  record Meaning(List<Symbol> symbols, boolean doubtful) {
    @Nullable Symbol first() {
      return symbols.isEmpty() ? null : symbols.getFirst();
    }
  }

  private record Used(String module, Unit user) {}

  private record Sought(Scope scope, String name) {}

  static final Set<String> INTRINSIC_MODULES =
      Set.of(
          "iso_fortran_env",
          "iso_c_binding",
          "ieee_arithmetic",
          "ieee_exceptions",
          "ieee_features");

  /** Modules by name, and submodules as {@code module:name}. */
  private final Map<String, List<Scope>> modules = new HashMap<>();

  private final Map<Used, Optional<Scope>> nearest = new HashMap<>();
  private final Map<Sought, Meaning> meanings = new HashMap<>();

  Names(List<Unit> units) {
    for (Unit unit : units) {
      for (Scope scope : unit.scopes) {
        if (scope.isModule()) {
          modules.computeIfAbsent(moduleKey(scope), _ -> new ArrayList<>()).add(scope);
        }
      }
    }
  }

  static String moduleKey(Scope module) {
    return module.kind == Kind.MODULE ? module.name : module.ancestor() + ":" + module.name;
  }

  /** Of the modules with a name, the one whose path starts most like its user's. */
  @Nullable Scope module(String name, Scope user) {
    return nearest.computeIfAbsent(new Used(name, user.unit), this::findModule).orElse(null);
  }

  private Optional<Scope> findModule(Used used) {
    char[] from = used.user.path.toString().toCharArray();
    return modules.getOrDefault(used.module, List.of()).stream()
        .max(
            Comparator.comparingLong(
                it ->
                    Integer.toUnsignedLong(
                        Arrays.mismatch(from, it.unit.path.toString().toCharArray()))));
  }

  Meaning of(String name, Scope scope) {
    Symbol local = scope.symbols.get(name);
    if (local != null && local.specifics.isEmpty()) {
      return new Meaning(List.of(local), false);
    }
    Sought sought = new Sought(scope, name);
    Meaning meaning = meanings.get(sought);
    if (meaning == null) {
      meaning = search(name, scope);
      meanings.put(sought, meaning);
    }
    return meaning;
  }

  /** The derived type of a name. */
  @Nullable Scope type(String name, Scope scope) {
    for (Symbol symbol : of(name, scope).symbols) {
      if (symbol.derivedType != null) {
        return symbol.derivedType;
      }
    }
    return null;
  }

  /** The definition or interface of the procedure with a name. */
  @Nullable Scope procedure(String name, Scope scope) {
    for (Symbol symbol : of(name, scope).symbols) {
      if (symbol.procedure != null) {
        return symbol.procedure;
      }
    }
    return null;
  }

  private Meaning search(String name, Scope start) {
    List<Symbol> found = new ArrayList<>();
    boolean doubtful = start.unit.lacksAnInclude();
    Set<Sought> seen = new HashSet<>();
    for (Scope scope = start; scope != null && seen.add(new Sought(scope, "")); ) {
      Deque<Sought> waiting = new ArrayDeque<>(List.of(new Sought(scope, name)));
      while (waiting.poll() instanceof Sought sought) {
        if (seen.add(sought)) {
          if (sought.scope.symbols.get(sought.name) instanceof Symbol symbol) {
            found.add(symbol);
          }
          doubtful |= !followUses(sought, waiting);
        }
      }
      if (!found.isEmpty() && found.stream().allMatch(it -> it.specifics.isEmpty())) {
        break;
      }
      scope = around(scope, name);
    }
    return new Meaning(List.copyOf(found), doubtful);
  }

  /** Where to look next. A separate procedure may leave its arguments to its interface. */
  private @Nullable Scope around(Scope scope, String name) {
    if (scope.kind == Kind.SEPARATE
        && scope.host != null
        && procedure(scope.name, scope.host) instanceof Scope declared
        && (declared.arguments.contains(name) || declared.result.equals(name))) {
      return declared;
    }
    return scope.kind == Kind.SUBMODULE ? module(scope.parent, scope) : scope.host;
  }

  /** Adds the modules that may give a name, and says whether all of them are there. */
  private boolean followUses(Sought sought, Deque<Sought> waiting) {
    boolean complete = true;
    for (Use use : sought.scope.uses) {
      String remote = use.names().get(sought.name);
      if (remote == null && !use.only() && !use.names().containsValue(sought.name)) {
        remote = sought.name;
      }
      if (remote == null) {
        continue;
      }
      Scope module = module(use.module(), sought.scope);
      if (module == null) {
        complete &= INTRINSIC_MODULES.contains(use.module());
      } else if (module.isPublic(remote)) {
        waiting.add(new Sought(module, remote));
      }
    }
    return complete;
  }
}
