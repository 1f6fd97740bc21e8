package dev.optweave.source.tree;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.Lazy;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.tree.OdrViolation.Definition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the definitions that break the one-definition rule (C++ [basic.def.odr]; C 6.9). Those that
 * didn't merge are compared again without their places, since equal copies are allowed. C lets each
 * unit have its own types and inline functions, so there only external definitions count.
 */
public final class OdrTest {
  private static final Pattern PLACE = Pattern.compile(" at [^()]*:\\d+:\\d+\\)");

  private final SyntaxTree tree;
  private final Lazy<LinkGroups> links;
  private final BitSet sound = new BitSet();
  private final BitSet inCpp = new BitSet();

  private OdrTest(SyntaxTree tree) {
    this.tree = tree;
    links = new Lazy<>(() -> new LinkGroups(tree));
    for (int i = 0; i < tree.units().size(); i++) {
      // After an error, clang makes up types to go on with.
      sound.set(i, tree.units().get(i).error().isEmpty());
      inCpp.set(i, tree.units().get(i).command().language() == SourceLanguage.CPP);
    }
  }

  /** One for each definition that differs from an earlier one of its program. */
  public static List<OdrViolation> violations(SyntaxTree tree) {
    Map<Integer, List<Integer>> byEntity = new LinkedHashMap<>();
    tree.roots()
        .filter(root -> isBound(tree, root))
        .forEach(r -> byEntity.computeIfAbsent(tree.entity(r), _ -> new ArrayList<>()).add(r));
    OdrTest test = new OdrTest(tree);
    List<OdrViolation> found = new ArrayList<>();
    byEntity.values().stream().filter(all -> all.size() > 1).forEach(all -> test.add(all, found));
    return found;
  }

  private static boolean isBound(SyntaxTree tree, int root) {
    Kind kind = tree.kind(root);
    return (kind.isFunction() || kind.isRecord() || kind == Kind.ENUM || kind == Kind.VARIABLE)
        && tree.is(root, Trait.DEFINITION)
        && !tree.is(root, Trait.INSTANCE)
        && tree.entity(root) != NONE
        && !tree.name(root).isEmpty()
        && tree.entities().linkage(tree.entity(root)) == Linkage.EXTERNAL;
  }

  private void add(List<Integer> definitions, List<OdrViolation> found) {
    if (definitions.stream().allMatch(root -> tree.source(root).isSystem())) {
      return;
    }
    List<BitSet> units = definitions.stream().map(this::unitsBoundBy).toList();
    List<Integer> reported = new ArrayList<>();
    for (int second = 1; second < definitions.size(); second++) {
      int root = definitions.get(second);
      for (int first = 0; first < second; first++) {
        OdrViolation violation =
            compare(definitions.get(first), units.get(first), root, units.get(second));
        if (violation != null) {
          if (reported.stream().allMatch(other -> difference(other, root) != null)) {
            found.add(violation);
            reported.add(root);
          }
          break;
        }
      }
    }
  }

  private BitSet unitsBoundBy(int root) {
    BitSet units = tree.unitsOf(root);
    units.and(sound);
    if (!LinkGroups.isExclusive(tree, root)) {
      units.and(inCpp);
    } else if (isOverridable(root)) {
      units.clear();
    }
    return units;
  }

  /** C's tentative definitions may be common symbols, and an attribute may make one weak. */
  private boolean isOverridable(int root) {
    return (tree.kind(root) == Kind.VARIABLE && !tree.is(root, Trait.INITIALIZED))
        || IntStream.of(tree.children(root)).anyMatch(c -> tree.kind(c) == Kind.ATTRIBUTE);
  }

  private @Nullable OdrViolation compare(int first, BitSet firstUnits, int second, BitSet units) {
    // What one unit accepts side by side are overloads that clang's names don't tell apart.
    if (firstUnits.isEmpty()
        || units.isEmpty()
        || firstUnits.intersects(units)
        || (tree.source(first).isSystem() && tree.source(second).isSystem())
        || (tree.is(first, Trait.TEMPLATE) && !tree.type(first).equals(tree.type(second)))) {
      return null;
    }
    boolean isExclusive =
        LinkGroups.isExclusive(tree, first) && LinkGroups.isExclusive(tree, second);
    String difference = isExclusive && !hasTarget(units) ? null : difference(first, second);
    if (difference == null) {
      return null;
    }
    for (int a : firstUnits.stream().toArray()) {
      for (int b : units.stream().toArray()) {
        if (isExclusive ? links.get().areOfOneTarget(a, b) : links.get().areLinked(a, b)) {
          String name = tree.entities().qualifiedName(tree.entity(first));
          return new OdrViolation(
              name, new Definition(first, a), new Definition(second, b), difference);
        }
      }
    }
    return null;
  }

  private boolean hasTarget(BitSet units) {
    return units.stream().anyMatch(unit -> !tree.units().get(unit).command().target().isEmpty());
  }

  private @Nullable String difference(int first, int second) {
    int a = nextWritten(first, first);
    int b = nextWritten(second, second);
    String headline = null;
    int templateEnd = first;
    while (a != NONE && b != NONE) {
      templateEnd = tree.is(a, Trait.TEMPLATE) ? Math.max(templateEnd, tree.after(a)) : templateEnd;
      boolean isAllowed =
          (isFileName(a) && isFileName(b)) || (a < templateEnd && isSameCallee(a, b));
      if (!essence(a).equals(essence(b)) && !isAllowed) {
        return essence(a) + ", against " + essence(b);
      }
      if (headline == null && access(a) != access(b)) {
        headline = "the access to " + tree.name(a);
      }
      a = nextWritten(first, a + 1);
      b = nextWritten(second, b + 1);
    }
    if (a == b) {
      return headline;
    }
    return a == NONE ? "nothing, against " + essence(b) : essence(a) + ", against nothing";
  }

  /** Passes over what the language's version and the unit's other declarations may imply. */
  private int nextWritten(int root, int from) {
    int node = from;
    while (node < tree.after(root)) {
      switch (tree.kind(node)) {
        case CONSTRUCT, OTHER_EXPRESSION, ATTRIBUTE, ACCESS_SPECIFIER, NAMESPACE_REFERENCE ->
            node++;
        case STATIC_ASSERT, OVERLOAD_SET -> node = tree.after(node);
        default -> {
          return node;
        }
      }
    }
    return NONE;
  }

  /** What a template's calls may mean depends on the overloads that a unit has seen so far. */
  private boolean isSameCallee(int a, int b) {
    return tree.kind(a) == tree.kind(b)
        && (tree.kind(a) == Kind.NAME || tree.kind(a) == Kind.CALL)
        && tree.name(a).equals(tree.name(b));
  }

  private int access(int node) {
    return tree.is(node, Trait.PUBLIC) ? 1 : tree.is(node, Trait.PROTECTED) ? 2 : 0;
  }

  /** __FILE__ depends on how the header was named, which no one holds against a program. */
  private boolean isFileName(int node) {
    return tree.kind(node) == Kind.STRING
        && tree.is(node, Trait.FROM_MACRO)
        && tree.value(node).endsWith(tree.source(node).path().getFileName() + "\"");
  }

  /** All of a node that two definitions must agree on, in words. */
  private String essence(int node) {
    Kind kind = tree.kind(node);
    if (kind.isLiteral()) {
      return Literals.canonical(kind, tree.value(node));
    } else if (tree.operator(node) != Operator.NONE) {
      boolean isPostfix = tree.operator(node).name().startsWith("POST");
      return (isPostfix ? "postfix operator " : "operator ") + tree.operator(node).spelling();
    }
    StringBuilder words = new StringBuilder();
    boolean declares = kind.group() == Kind.Group.DECLARATION || kind == Kind.BASE;
    if (declares && tree.is(node, Trait.VIRTUAL)) {
      words.append(tree.is(node, Trait.PURE) ? "pure virtual " : "virtual ");
    }
    if (kind == Kind.VARIABLE || kind == Kind.METHOD) {
      words.append(tree.is(node, Trait.STATIC) ? "static " : "");
    }
    words.append(kind.word());
    int entity = tree.entity(node);
    boolean isShared = entity != NONE && tree.entities().linkage(entity) == Linkage.EXTERNAL;
    String name = isShared && !declares ? tree.entities().qualifiedName(entity) : tree.name(node);
    words.append(name.isEmpty() ? "" : " " + name);
    // A function's type tells which overload is meant.
    boolean namesFunction = kind == Kind.NAME && tree.typeClass(node) == TypeClass.FUNCTION;
    boolean hasOwnType = (declares && !kind.isRecord() && kind != Kind.ENUM) || kind == Kind.CAST;
    if ((hasOwnType || namesFunction) && !tree.type(node).isEmpty()) {
      words.append(": ").append(tree.type(node));
    }
    return words.indexOf(" at ") < 0 ? words.toString() : PLACE.matcher(words).replaceAll(")");
  }
}
