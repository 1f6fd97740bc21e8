package dev.optweave.source.fortran;

import dev.optweave.source.FortranText.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A scoping unit (Fortran 2018, 19.2), or a construct that declares names. */
final class Scope {
  enum Kind {
    MODULE,
    SUBMODULE,
    BLOCK_DATA,
    PROGRAM,
    SUBROUTINE,
    FUNCTION,
    /** {@code module procedure NAME}, whose arguments are those of its interface. */
    SEPARATE,
    INTERFACE,
    TYPE,
    CONSTRUCT
  }

  /**
   * A {@code use} statement.
   *
   * @param names from each local name that it lists to the module's own
   */
  record Use(String module, boolean only, Map<String, String> names, int line) {}

  /** An executable statement, and the scope of its names. */
  record Action(Statement statement, Scope scope) {}

  final Kind kind;
  final String name;
  final Unit unit;
  final @Nullable Scope host;
  final int line;
  int lastLine;

  /** The line of {@code contains}, or 0. */
  int containsLine;

  final Map<String, Symbol> symbols = new LinkedHashMap<>();
  final List<Use> uses = new ArrayList<>(0);
  final List<Action> actions = new ArrayList<>(0);

  /** By name of each common block, the line that first names it. */
  final Map<String, Integer> commons = new LinkedHashMap<>();

  final Map<String, Boolean> statedPublic = new HashMap<>();
  boolean defaultPublic = true;

  /** The type that a type extends, or a submodule's parent as {@code module[:submodule]}. */
  String parent = "";

  List<String> arguments = List.of();
  String result = "";

  /** The name that {@code bind(c)} gives it. */
  @Nullable String label;

  boolean elemental;

  /** Whether it is declared in a module and may be defined in a submodule. */
  boolean separate;

  /** Whether it is a branch of {@code select type}, whose own scope is then its host. */
  boolean isGuarded;

  /** Of an {@code entry}, the procedure that it enters. */
  @Nullable Scope entered;

  Scope(Kind kind, String name, Unit unit, @Nullable Scope host, int line) {
    this.kind = kind;
    this.name = name;
    this.unit = unit;
    this.host = host;
    this.line = line;
    lastLine = line;
  }

  Symbol declare(String symbol, int atLine) {
    return symbols.computeIfAbsent(symbol, _ -> new Symbol(symbol, this, atLine));
  }

  /** A line as the scope's own file counts it; its first for one that another file brings in. */
  int ownLine(int unitLine) {
    Preprocessor.Place first = unit.place(line);
    Preprocessor.Place place = unit.place(unitLine);
    return (place.file().equals(first.file()) ? place : first).line();
  }

  boolean isPublic(String symbol) {
    return statedPublic.getOrDefault(symbol, defaultPublic);
  }

  boolean isModule() {
    return kind == Kind.MODULE || kind == Kind.SUBMODULE;
  }

  boolean isProcedure() {
    return switch (kind) {
      case PROGRAM, SUBROUTINE, FUNCTION, SEPARATE -> true;
      default -> false;
    };
  }

  boolean isInterfaceBody() {
    return host != null && host.kind == Kind.INTERFACE;
  }

  boolean isDefinition() {
    return isProcedure() && !isInterfaceBody();
  }

  /** The module or submodule around it, or itself. */
  @Nullable Scope module() {
    Scope scope = this;
    while (scope != null && !scope.isModule()) {
      scope = scope.host;
    }
    return scope;
  }

  /** Of a module or submodule, the name of the module that it belongs to. */
  String ancestor() {
    return kind == Kind.SUBMODULE ? Syntax.name(parent, 0) : name;
  }

  /** Such as {@code module::procedure::inner}, as a binary's symbols are shown. */
  String qualifiedName() {
    StringBuilder path = new StringBuilder(name);
    for (Scope outer = host; outer != null; outer = outer.host) {
      if (outer.kind == Kind.SUBMODULE) {
        path.insert(0, outer.ancestor() + "::" + (outer.hasOwn(this) ? outer.name + "::" : ""));
      } else if (outer.kind != Kind.INTERFACE && outer.kind != Kind.CONSTRUCT) {
        path.insert(0, outer.name + "::");
      }
    }
    return path.toString();
  }

  /** A procedure's symbol as gfortran names it. An internal one has none that can be foreseen. */
  @Nullable String linkageName() {
    Scope module = module();
    if (label != null) {
      return label;
    } else if (kind == Kind.PROGRAM) {
      return "MAIN__";
    } else if (host == null || (isInterfaceBody() && !separate)) {
      return name + "_";
    } else if (module == null || !(host.isModule() || separate)) {
      return null;
    }
    String own = module.kind == Kind.SUBMODULE && !separate ? "." + module.name : "";
    return "__" + module.ancestor() + own + "_MOD_" + name;
  }

  /** Whether something in this submodule is not part of a procedure that its module declares. */
  private boolean hasOwn(Scope inner) {
    return !inner.separate && (inner.host == null || !inner.host.separate);
  }
}
