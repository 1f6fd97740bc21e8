package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Names functions and types, and keeps the names. */
final class Declarations {
  private static final Declaration UNKNOWN =
      new Declaration(Declaration.UNKNOWN_NAME, Declaration.UNKNOWN_NAME, null, -1, 0, false);
  private static final String UNNAMED_CLASS = "(unnamed class)::";
  private static final String LAMBDA = "(lambda)::";
  private static final int MAX_QUALIFIERS = 64;

  private final Context context;
  private final Map<Long, Declaration> byOrigin = new ConcurrentHashMap<>();
  private final Map<Long, String> prefixes = new ConcurrentHashMap<>();

  Declarations(Context context) {
    this.context = context;
  }

  Declaration of(long origin) {
    Declaration known = byOrigin.get(origin);
    if (known == null) {
      known = read(origin);
      byOrigin.put(origin, known);
    }
    return known;
  }

  /** The language of the unit that holds an entry. The units that dwz makes have none. */
  Language language(long origin) {
    try {
      return new Description(context.die(origin)).declaration().unit().language();
    } catch (InputException e) {
      context.skipped(e, "a function's declaration is");
      return Language.OTHER;
    }
  }

  /** What goes before the name of a thing, such as "std::vector&lt;int&gt;::". */
  String prefix(Description thing) {
    return prefix(thing, 0);
  }

  private Declaration read(long origin) {
    try {
      Description function = new Description(context.die(origin));
      String linkageName = function.string(Attribute.LINKAGE_NAME);
      String name = function.string(Attribute.NAME);
      boolean artificial = function.flag(Attribute.ARTIFICIAL);
      String qualifiedName;
      if (name == null) {
        name = Objects.requireNonNullElse(linkageName, Declaration.UNKNOWN_NAME);
        qualifiedName = name;
      } else if (artificial && name.contains("._omp_fn.")) { // It starts with its host's symbol.
        qualifiedName = name;
      } else {
        qualifiedName = qualify(prefix(function), name);
      }
      // gcc calls a lambda's body artificial, and gives the place only to its class.
      boolean lambda = name.startsWith("operator()") && qualifiedName.endsWith(LAMBDA + name);
      Description placed = lambda && function.line() == 0 ? owner(function) : function;
      return new Declaration(
          name, qualifiedName, linkageName, placed.file(), placed.line(), artificial && !lambda);
    } catch (InputException e) {
      context.skipped(e, "a function's declaration is");
      return UNKNOWN;
    }
  }

  private Description owner(Description member) {
    Die declaration = member.declaration();
    long parent = declaration.unit().nesting().parent(declaration);
    return parent == Die.NONE ? member : new Description(context.die(parent));
  }

  /** DWARF doesn't mark a lambda: it is a class without a name that can be called. */
  private static String qualify(String prefix, String name) {
    if (name.startsWith("operator()") && prefix.endsWith(UNNAMED_CLASS)) {
      return prefix.substring(0, prefix.length() - UNNAMED_CLASS.length()) + LAMBDA + name;
    }
    return prefix.concat(name);
  }

  private String prefix(Description thing, int depth) {
    Die declaration = thing.declaration();
    long parent = declaration.unit().nesting().parent(declaration);
    if (parent == Die.NONE) {
      return "";
    } else if (depth == MAX_QUALIFIERS) {
      throw declaration.error("a name has more than " + MAX_QUALIFIERS + " qualifiers");
    }
    String known = prefixes.get(parent);
    if (known == null) {
      known = prefixInside(new Description(context.die(parent)), depth + 1);
      prefixes.put(parent, known);
    }
    return known;
  }

  private String prefixInside(Description container, int depth) {
    String outer = prefix(container, depth);
    String name = container.string(Attribute.NAME);
    return switch (container.declaration().tag()) {
      case Tag.NAMESPACE ->
          outer + Objects.requireNonNullElse(name, "(anonymous namespace)") + "::";
      case Tag.CLASS_TYPE, Tag.STRUCTURE_TYPE, Tag.UNION_TYPE ->
          name == null ? outer + UNNAMED_CLASS : outer + name + "::";
      case Tag.MODULE, Tag.SUBPROGRAM, Tag.INLINED_SUBROUTINE ->
          name == null ? outer : qualify(outer, name) + "::";
      default -> outer;
    };
  }
}
