package dev.optweave.source.fortran;

import dev.optweave.source.fortran.Symbol.Attribute;
import dev.optweave.source.fortran.Type.Base;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types of names, and how derived types extend one another. */
final class Types {
  /** A cycle of {@code extends} or of named constants is cut here. */
  private static final int MOST_STEPS = 64;

  private static final Pattern SELECTED =
      Pattern.compile("selected_(real|int)_kind\\((?:[pr]=)?+(\\d{1,3})[,)].*+");
  private static final Map<String, Integer> KINDS =
      Map.ofEntries(
          Map.entry("int8", 1),
          Map.entry("int16", 2),
          Map.entry("int32", 4),
          Map.entry("int64", 8),
          Map.entry("real32", 4),
          Map.entry("real64", 8),
          Map.entry("real128", 16),
          Map.entry("c_int", 4),
          Map.entry("c_float", 4),
          Map.entry("c_double", 8));

  private final Names names;
  private final Map<Symbol, Type> known = new HashMap<>();
  private final Map<Scope, List<Scope>> extensions = new HashMap<>();

  Types(Names names, List<Unit> units) {
    this.names = names;
    for (Unit unit : units) {
      for (Scope scope : unit.scopes) {
        if (scope.kind == Scope.Kind.TYPE) {
          for (Scope ancestor : lineage(scope)) {
            extensions.computeIfAbsent(ancestor, _ -> new ArrayList<>()).add(scope);
          }
        }
      }
    }
  }

  @Nullable Scope parent(Scope type) {
    return type.host == null || type.parent.isEmpty() ? null : names.type(type.parent, type.host);
  }

  /** A derived type and all that it extends. */
  List<Scope> lineage(Scope type) {
    List<Scope> lineage = new ArrayList<>();
    for (Scope it = type; it != null && lineage.size() < MOST_STEPS; it = parent(it)) {
      lineage.add(it);
    }
    return lineage;
  }

  /** A derived type and all that extend it. */
  List<Scope> extensions(Scope type) {
    return extensions.getOrDefault(type, List.of());
  }

  /** A component or a binding, perhaps inherited. */
  @Nullable Symbol member(Scope type, String name) {
    for (Scope ancestor : lineage(type)) {
      if (ancestor.symbols.get(name) instanceof Symbol member) {
        return member;
      }
    }
    return null;
  }

  /** Gives an associate name the type of its selector. */
  void associate(Symbol name, Type selector) {
    known.put(name, selector);
  }

  Type of(Symbol symbol) {
    return known.computeIfAbsent(symbol, this::declared);
  }

  /** What a function returns. */
  Type result(Scope function) {
    return function.symbols.get(function.result) instanceof Symbol result
        ? of(result)
        : Type.UNKNOWN;
  }

  /** Whether a value can be passed for a dummy argument, as far as both types are known. */
  boolean accepts(Type dummy, Type actual, boolean elemental) {
    if (!elemental && differ(dummy.rank(), actual.rank(), Type.ANY_RANK)) {
      return false;
    } else if (dummy.base() == Base.UNKNOWN || actual.base() == Base.UNKNOWN) {
      return true;
    } else if (dummy.derived() != null && actual.derived() != null) {
      return dummy.polymorphic()
          ? lineage(actual.derived()).contains(dummy.derived())
          : dummy.derived().equals(actual.derived());
    }
    return dummy.base() == actual.base() && !differ(dummy.kind(), actual.kind(), Type.ANY_KIND);
  }

  /** The value of a kind parameter, for the usual ways to write one. */
  int kind(String written, Scope start) {
    String text = written;
    Scope scope = start;
    for (int step = 0; step < MOST_STEPS && Syntax.isName(text); step++) {
      Symbol constant = names.of(text, scope).first();
      if (constant == null) {
        return KINDS.getOrDefault(originalName(text, scope), Type.ANY_KIND);
      }
      text = constant.value;
      scope = constant.scope;
    }
    Matcher selected = SELECTED.matcher(text);
    if (text.matches("\\d{1,2}")) {
      return Integer.parseInt(text);
    } else if (text.matches("kind\\([\\d.]++([de][-+\\d]++)?+\\)")) {
      return text.lastIndexOf('d') > "kind".length() ? Type.DOUBLE_KIND : Type.DEFAULT_KIND;
    } else if (!selected.matches()) {
      return Type.ANY_KIND;
    }
    int digits = Integer.parseInt(selected.group(2));
    if (selected.group(1).equals("int")) {
      return digits <= 2 ? 1 : digits <= 4 ? 2 : digits <= 9 ? 4 : digits <= 18 ? 8 : 16;
    }
    return digits <= 6 ? 4 : digits <= 15 ? 8 : digits <= 18 ? 10 : 16;
  }

  /** Such as {@code real64} for the {@code dp} of {@code use iso_fortran_env, dp => real64}. */
  private static String originalName(String name, Scope start) {
    for (Scope scope = start; scope != null; scope = scope.host) {
      for (Scope.Use use : scope.uses) {
        if (use.names().get(name) instanceof String original) {
          return original;
        }
      }
    }
    return name;
  }

  private static boolean differ(int a, int b, int any) {
    return a != b && a != any && b != any;
  }

  private Type declared(Symbol symbol) {
    if (symbol.isProcedure() && !symbol.is(Attribute.RESULT)) {
      return Type.of(Base.PROCEDURE, Type.ANY_KIND);
    }
    return scalar(symbol.type, symbol.scope).withRank(symbol.rank);
  }

  /** The type that is written such as {@code real(kind=dp)}, {@code real*8} or {@code class(t)}. */
  Type scalar(String written, Scope scope) {
    String word = Syntax.name(written, 0);
    String inside = Syntax.group(written, word.length());
    int kind = Type.DEFAULT_KIND;
    if (written.startsWith("*", word.length())) {
      kind = kind(written.substring(word.length() + 1), scope) / (word.equals("complex") ? 2 : 1);
    } else if (!inside.isEmpty() && !word.equals("type") && !word.equals("class")) {
      kind = kind(inside.startsWith("kind=") ? inside.substring("kind=".length()) : inside, scope);
    }
    return switch (word) {
      case "integer" -> Type.of(Base.INTEGER, kind);
      case "real" -> Type.of(Base.REAL, kind);
      case "complex" -> Type.of(Base.COMPLEX, kind);
      case "logical" -> Type.of(Base.LOGICAL, kind);
      case "doubleprecision" -> Type.of(Base.REAL, Type.DOUBLE_KIND);
      case "doublecomplex" -> Type.of(Base.COMPLEX, Type.DOUBLE_KIND);
      case "character" -> Type.of(Base.CHARACTER, Type.ANY_KIND);
      case "type", "class" ->
          names.type(Syntax.name(inside, 0), scope) instanceof Scope derived
              ? Type.of(derived, word.equals("class"))
              : Type.UNKNOWN.withRank(0);
      default -> Type.UNKNOWN.withRank(0);
    };
  }
}
