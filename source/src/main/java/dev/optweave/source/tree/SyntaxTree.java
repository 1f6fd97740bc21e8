package dev.optweave.source.tree;

import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import dev.optweave.core.Sorted;
import dev.optweave.source.tree.Forest.Shape;
import dev.optweave.source.tree.Forest.Symbol;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The syntax of all units of a program, with what they have in common stored once. Any thread may
 * use it.
 *
 * <p>A node is an int. Nodes are in preorder, so the descendants of {@code n} are {@code n + 1} up
 * to {@code after(n)}, and a walk needs no recursion. A <i>root</i> is a declaration at file or
 * namespace scope, an {@link Trait#INSTANCE} of one of the project's templates, or a node of the
 * preprocessor. Units share a root if it is the same in every node, place, type and entity. So one
 * piece of text has several roots if macros or flags change its meaning.
 *
 * <p>What a macro's body expands to lies at the macro's use; its arguments lie where they are
 * written. {@link Parts} names the children of statements and calls.
 */
public final class SyntaxTree {
  /** No node, entity or file. */
  public static final int NONE = Forest.NONE;

  final Forest forest;
  private final Nodes nodes;
  private final Rows shapes;
  private final List<SourceFile> files;
  private final List<Unit> units;
  private final Lazy<int[]> roots = new Lazy<>(this::findRoots);
  private final Lazy<Entities> entities = new Lazy<>(() -> new Entities(this));
  private final Lazy<Membership> membership = new Lazy<>(() -> new Membership(units()));

  SyntaxTree(Forest forest, List<SourceFile> files, List<Unit> units) {
    this.forest = forest;
    this.nodes = forest.nodes();
    this.shapes = forest.shapes();
    this.files = List.copyOf(files);
    this.units = List.copyOf(units);
  }

  public List<SourceFile> files() {
    return files;
  }

  public List<Unit> units() {
    return units;
  }

  public Entities entities() {
    return entities.get();
  }

  /** After merging. */
  public int nodeCount() {
    return nodes.count();
  }

  /** The sum of the units' own trees. */
  public long nodeCountBeforeMerging() {
    return units.stream().mapToLong(Unit::nodeCount).sum();
  }

  /** Each root once, in ascending order. */
  public IntStream roots() {
    return Arrays.stream(roots.get());
  }

  /** A unit's roots: the preprocessor's, its declarations in source order, then instances. */
  public int[] roots(Unit unit) {
    IntList found = new IntList();
    for (int i = 0; i < unit.runs.length; i += 2) {
      for (int root = unit.runs[i]; root < unit.runs[i + 1]; root = after(root)) {
        found.add(root);
      }
    }
    return found.toArray();
  }

  /** The indexes of the units that hold a node. */
  public BitSet unitsOf(int node) {
    return membership.get().unitsOf(node);
  }

  public Kind kind(int node) {
    return Forest.KINDS.get(shape(node, Shape.HEAD) & 0xff);
  }

  public Operator operator(int node) {
    return Forest.OPERATORS.get((shape(node, Shape.HEAD) >> 8) & 0xff);
  }

  public boolean is(int node, Trait trait) {
    return (shape(node, Shape.TRAITS) & trait.bit()) != 0;
  }

  /** The unqualified name of what it declares or refers to, resolved or not; else empty. */
  public String name(int node) {
    int symbol = shape(node, Shape.SYMBOL);
    if (symbol != NONE && kind(node) != Kind.INCLUDE) {
      return forest.strings().get(forest.symbols().get(symbol, Symbol.NAME));
    }
    return kind(node).isLiteral() ? "" : forest.strings().get(shape(node, Shape.TEXT));
  }

  /**
   * The type of a declaration or expression, with typedefs and {@code auto} resolved; else empty.
   * An expression has the type from before any implicit conversion.
   */
  public String type(int node) {
    return forest.strings().get(shape(node, Shape.TYPE));
  }

  public TypeClass typeClass(int node) {
    return Forest.TYPE_CLASSES.get(shape(node, Shape.HEAD) >>> 16);
  }

  /** A literal as written, or its value if it comes out of a macro; else empty. */
  public String value(int node) {
    if (!kind(node).isLiteral()) {
      return "";
    }
    return is(node, Trait.FROM_MACRO) ? forest.strings().get(shape(node, Shape.TEXT)) : text(node);
  }

  /**
   * The ELF symbol of a function that the project defines here; for a constructor or destructor,
   * that of the complete object. Empty for other nodes, and for templates but not their instances.
   */
  public String linkageName(int node) {
    return kind(node).isFunction() ? forest.strings().get(shape(node, Shape.TEXT)) : "";
  }

  /** What a node declares or refers to, or NONE. See {@link Entities}. */
  public int entity(int node) {
    int symbol = shape(node, Shape.SYMBOL);
    return symbol == NONE || kind(node) == Kind.INCLUDE ? NONE : entities.get().ofSymbol(symbol);
  }

  /** The file that an INCLUDE found, or NONE. */
  public int includedFile(int node) {
    int symbol = shape(node, Shape.SYMBOL);
    return symbol == NONE || kind(node) != Kind.INCLUDE
        ? NONE
        : forest.symbols().get(symbol, Symbol.FILE);
  }

  /** An index into {@link #files}. A child's may differ, through an include in a declaration. */
  public int file(int node) {
    return shape(node, Shape.FILE);
  }

  public SourceFile source(int node) {
    return files.get(file(node));
  }

  /** The offset of its first byte. */
  public int start(int node) {
    return nodes.start(node);
  }

  /** The offset after its last byte. A statement's closing semicolon may lie beyond. */
  public int end(int node) {
    return nodes.start(node) + nodes.length(node);
  }

  public int line(int node) {
    return source(node).line(start(node));
  }

  public int column(int node) {
    return source(node).column(start(node));
  }

  public int lastLine(int node) {
    return source(node).line(Math.max(start(node), end(node) - 1));
  }

  public String text(int node) {
    return source(node).text(start(node), end(node));
  }

  /** The node after its last descendant: its next sibling, if it has one. */
  public int after(int node) {
    return node + nodes.size(node);
  }

  public int[] children(int node) {
    IntList children = new IntList();
    for (int child = node + 1, end = after(node); child < end; child = after(child)) {
      children.add(child);
    }
    return children.toArray();
  }

  public int root(int node) {
    int[] all = roots.get();
    return all[Sorted.floor(all, node)];
  }

  /** NONE for a root. It searches from the root down, so a walk should keep a stack instead. */
  public int parent(int node) {
    int parent = NONE;
    int at = root(node);
    while (at != node) {
      if (after(at) > node) {
        parent = at++;
      } else {
        at = after(at);
      }
    }
    return parent;
  }

  private int shape(int node, int column) {
    return shapes.get(nodes.shape(node), column);
  }

  private int[] findRoots() {
    IntList found = new IntList();
    for (int root = 0; root < nodes.count(); root = after(root)) {
      found.add(root);
    }
    return found.toArray();
  }
}
