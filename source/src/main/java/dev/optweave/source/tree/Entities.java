package dev.optweave.source.tree;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import dev.optweave.core.PairIndex;
import dev.optweave.core.Sorted;
import dev.optweave.source.tree.Forest.Symbol;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The functions, variables, types and macros that nodes declare and refer to. An entity is an int
 * below {@link #limit}. One with external linkage is the same in all units; a static one belongs to
 * the file that first declares it; a local one to its place and function.
 *
 * <p>An entity may have several definitions: {@code main} in a build of several programs, or a
 * function in a header that macros change.
 */
public final class Entities {
  private final SyntaxTree tree;
  private final Rows symbols;

  /** An entity's number is that of its first symbol. */
  private final int[] entityOfSymbol;

  /** Sorted, with the entity in the upper half and the node below. */
  private final Lazy<long[]> definitions = new Lazy<>(this::findDefinitions);

  Entities(SyntaxTree tree) {
    this.tree = tree;
    symbols = tree.forest.symbols();
    entityOfSymbol = new int[symbols.size()];
    PairIndex keys = new PairIndex();
    IntList firsts = new IntList();
    for (int symbol = 0; symbol < entityOfSymbol.length; symbol++) {
      int usr = symbols.get(symbol, Symbol.USR);
      int key = usr == 0 ? NONE : keys.intern(usr, symbols.get(symbol, Symbol.FILE));
      if (key == firsts.size()) {
        firsts.add(symbol);
      }
      entityOfSymbol[symbol] = key == NONE ? symbol : firsts.get(key);
    }
  }

  /** For the size of an array by entity. Not every number below it is one. */
  public int limit() {
    return entityOfSymbol.length;
  }

  /** That of its first declaration. */
  public Kind kind(int entity) {
    return Forest.KINDS.get(symbols.get(entity, Symbol.HEAD) & 0xff);
  }

  public Linkage linkage(int entity) {
    return Forest.LINKAGES.get((symbols.get(entity, Symbol.HEAD) >> 8) & 3);
  }

  public boolean isVirtual(int entity) {
    return (symbols.get(entity, Symbol.HEAD) & (1 << 10)) != 0;
  }

  /** Empty if it has none. An instance of a class template has its arguments: {@code Box<int>}. */
  public String name(int entity) {
    return tree.forest.strings().get(symbols.get(entity, Symbol.NAME));
  }

  /** With the namespaces, classes and functions around it, and without parameters. */
  public String qualifiedName(int entity) {
    Deque<String> names = new ArrayDeque<>();
    for (int at = entity; at != NONE; at = symbols.get(at, Symbol.SCOPE)) {
      String name = name(at);
      String unnamed = kind(at) == Kind.NAMESPACE ? "(anonymous namespace)" : "(unnamed)";
      names.push(name.isEmpty() ? unnamed : name);
    }
    return String.join("::", names);
  }

  /**
   * Clang's unified symbol resolution, which tells overloads apart and lasts through edits. Without
   * external linkage it is unique only together with {@link #file}. Empty for locals and macros.
   */
  public String usr(int entity) {
    return tree.forest.strings().get(symbols.get(entity, Symbol.USR));
  }

  /** The file that it belongs to; NONE if it has external linkage or is built in. */
  public int file(int entity) {
    return symbols.get(entity, Symbol.FILE);
  }

  /** The namespace, record, enum or function that it is a member or a local of, or NONE. */
  public int scope(int entity) {
    return ofSymbol(symbols.get(entity, Symbol.SCOPE));
  }

  /** The template, or member of a class template, that it instantiates or specializes, or NONE. */
  public int template(int entity) {
    return ofSymbol(symbols.get(entity, Symbol.TEMPLATE));
  }

  /** The nearest virtual methods that it overrides: one for each base that has any. */
  public int[] overridden(int entity) {
    IntList found = new IntList();
    int link = symbols.get(entity, Symbol.OVERRIDES);
    for (; link != NONE; link = symbols.get(link, Symbol.OVERRIDES)) {
      if (scope(link) != NONE) {
        found.add(scope(link));
      }
    }
    return found.toArray();
  }

  /** The nodes that define it, in ascending order. */
  public int[] definitions(int entity) {
    long[] all = definitions.get();
    int first = Sorted.floor(all, ((long) entity << 32) - 1) + 1;
    int end = Sorted.floor(all, ((entity + 1L) << 32) - 1) + 1;
    return IntStream.range(first, end).map(i -> (int) all[i]).toArray();
  }

  /**
   * The definitions that a use means: the only one, or those in the use's own units, or else, as a
   * guess at what the linker does, those in the same target or the nearest folder.
   */
  public int[] definitionsFor(int use) {
    int entity = tree.entity(use);
    int[] all = entity == NONE ? new int[0] : definitions(entity);
    if (all.length < 2) {
      return all;
    }
    BitSet users = tree.unitsOf(use);
    int[] nearness = Arrays.stream(all).map(node -> nearness(users, tree.unitsOf(node))).toArray();
    int best = Arrays.stream(nearness).max().orElseThrow();
    return IntStream.range(0, all.length)
        .filter(i -> nearness[i] == best)
        .map(i -> all[i])
        .toArray();
  }

  int ofSymbol(int symbol) {
    return symbol == NONE ? NONE : entityOfSymbol[symbol];
  }

  private int nearness(BitSet users, BitSet definers) {
    if (users.intersects(definers)) {
      return Integer.MAX_VALUE;
    } else if (users.isEmpty() || definers.isEmpty()) {
      return 0;
    }
    var user = tree.units().get(users.nextSetBit(0)).command();
    var definer = tree.units().get(definers.nextSetBit(0)).command();
    if (!user.target().isEmpty() && user.target().equals(definer.target())) {
      return Integer.MAX_VALUE - 1;
    }
    Path common = user.source();
    while (common != null && !definer.source().startsWith(common)) {
      common = common.getParent();
    }
    return common == null ? 0 : common.getNameCount();
  }

  private long[] findDefinitions() {
    LongStream.Builder found = LongStream.builder();
    for (int node = 0; node < tree.nodeCount(); node++) {
      if (tree.is(node, Trait.DEFINITION) && tree.entity(node) != NONE) {
        found.add(((long) tree.entity(node) << 32) | node);
      }
    }
    return found.build().sorted().toArray();
  }
}
