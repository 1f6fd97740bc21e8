package dev.optweave.source.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.SyntaxTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives the slices, control flow and def-use chains of a program. Any thread may use it. */
public final class Slicer {
  /** A line of a slice. The function's name is empty for the definition of a global. */
  public record Line(int file, int line, String function) {}

  /**
   * A slice.
   *
   * @param lines by file and line
   * @param functionsLeftOut how many of a large program's functions counted as a library's
   */
  public record Slice(List<Line> lines, int functionsLeftOut) {}

  /** A program with no more nodes in its functions is modelled whole, and once. */
  private static final int MOST_NODES = 250_000;

  /** Of a larger one, each slice models this many. It bounds time and memory. */
  private static final int MOST_NEAR_NODES = 120_000;

  /** As many for the chains of one function, which need only what its callees read and write. */
  private static final int MOST_CALLEE_NODES = 50_000;

  private final SyntaxTree tree;
  private final Functions functions;
  private final Lazy<Map<Integer, List<Integer>>> callers = new Lazy<>(this::findCallers);
  private @Nullable Region last;
  private List<Integer> lastCentre = List.of();

  public Slicer(SyntaxTree tree) {
    this.tree = tree;
    functions = new Functions(tree);
  }

  public SyntaxTree tree() {
    return tree;
  }

  /** The project's functions and lambdas. A template's instances stand for it. */
  public List<Integer> functions() {
    return functions.all();
  }

  public String name(int function) {
    return functions.name(function);
  }

  /** The innermost function or lambda around a line, or NONE. */
  public int functionAt(int file, int line) {
    return around(file, line).stream()
        .max(
            Comparator.comparingInt(
                it -> tree.line(it) == line && tree.kind(it) == Kind.LAMBDA ? -1 : tree.start(it)))
        .orElse(NONE);
  }

  /** The nodes that name or declare a variable or a field on a line, in each instance. */
  public int[] variablesAt(int file, int line) {
    IntStream inFunctions = around(file, line).stream().flatMapToInt(functions::ownNodes);
    IntStream globals =
        tree.roots().filter(it -> tree.file(it) == file && tree.kind(it) == Kind.VARIABLE);
    return IntStream.concat(inFunctions, globals)
        .filter(node -> tree.file(node) == file && Mentions.isVariable(tree, node))
        .filter(node -> tree.source(node).line(Mentions.start(tree, node)) == line)
        .toArray();
  }

  public ControlFlow controlFlow(int function) {
    return ControlFlow.of(Statements.of(functions.only(_ -> false), function));
  }

  public List<DefUse.Chain> defUse(int function) {
    Region region = new Region(functions, near(List.of(function), false, MOST_CALLEE_NODES));
    return DefUse.of(region.of(function));
  }

  /**
   * The slice of some {@link #variablesAt} one line.
   *
   * @throws InputException if none of them is read or written there
   */
  public synchronized Slice slice(int[] variables, Direction direction) {
    int first = variables[0];
    int line = tree.source(first).line(Mentions.start(tree, first));
    List<Integer> around = around(tree.file(first), line);
    Region region = region(around.isEmpty() ? users(tree.entity(first)) : around);
    Walk walk = new Walk(region, direction);
    boolean starts = false;
    for (int variable : variables) {
      if (tree.kind(variable) == Kind.VARIABLE && region.isGlobal(tree.entity(variable))) {
        walk.startAtGlobal(tree.entity(variable));
        starts = true;
      }
      for (int function : around) {
        starts |= start(walk, region.of(function), variable, direction);
      }
    }
    if (!starts) {
      throw new InputException(
          "%s:%d: %s is neither read nor written there; pick a place where it is"
              .formatted(tree.source(first).path(), line, tree.name(first)));
    }
    walk.run();
    Set<Line> lines = lines(walk);
    lines.add(
        new Line(
            tree.file(first),
            line,
            around.isEmpty() ? "" : name(functionAt(tree.file(first), line))));
    return new Slice(List.copyOf(lines), functions.all().size() - region.all().size());
  }

  /** Forward from a read, it follows the value that was read to its later reads too. */
  private boolean start(Walk walk, Dependences function, int variable, Direction direction) {
    List<Integer> vertices = new ArrayList<>();
    function.accesses.forEach(
        (vertex, access) -> {
          if (Mentions.isPartOf(tree, access.node(), variable)) {
            vertices.add(vertex);
            if (direction == Direction.FORWARD && access.action() == Step.Action.READ) {
              vertices.addAll(function.versions.laterReads(vertex));
            }
          }
        });
    vertices.forEach(vertex -> walk.start(function, vertex));
    return !vertices.isEmpty();
  }

  private Set<Line> lines(Walk walk) {
    Set<Line> lines =
        new TreeSet<>(Comparator.comparingInt(Line::file).thenComparingInt(Line::line));
    walk.reached()
        .forEach(
            (function, vertices) -> {
              String name = name(function.flow.function);
              vertices.stream()
                  .map(function.graph::node)
                  .filter(node -> node != NONE)
                  .forEach(node -> lines.add(line(node, name)));
            });
    for (int global : walk.globals()) {
      for (int node : global < 0 ? new int[0] : tree.entities().definitions(global)) {
        if (!tree.source(node).isSystem()) {
          int function = functionAt(tree.file(node), tree.line(node));
          lines.add(line(node, function == NONE ? "" : name(function)));
        }
      }
    }
    return lines;
  }

  private Line line(int node, String function) {
    return new Line(tree.file(node), tree.source(node).line(Mentions.start(tree, node)), function);
  }

  private List<Integer> around(int file, int line) {
    return functions.all().stream()
        .filter(it -> tree.file(it) == file && tree.line(it) <= line && line <= tree.lastLine(it))
        .toList();
  }

  private List<Integer> users(int global) {
    return functions.all().stream()
        .filter(it -> functions.ownNodes(it).anyMatch(node -> tree.entity(node) == global))
        .toList();
  }

  /** The whole program if it is small enough, and else the functions nearest to some. */
  private Region region(List<Integer> centre) {
    List<Integer> all = functions.all();
    boolean fits = all.stream().mapToLong(it -> tree.after(it) - it).sum() <= MOST_NODES;
    if (last == null || !(fits || centre.equals(lastCentre))) {
      last = null;
      lastCentre = centre;
      last = new Region(functions, fits ? all : near(centre, true, MOST_NEAR_NODES));
    }
    return last;
  }

  /** Some functions, and those fewest calls away from them, up to a number of nodes. */
  private List<Integer> near(List<Integer> centre, boolean withCallers, int mostNodes) {
    Set<Integer> members = new LinkedHashSet<>(centre);
    Set<Integer> above = new LinkedHashSet<>(withCallers ? centre : List.of());
    Deque<Integer> waiting = new ArrayDeque<>(centre);
    long nodes = 0;
    while (nodes < mostNodes && waiting.poll() instanceof Integer function) {
      List<Integer> next = new ArrayList<>(functions.callees(function));
      // The other callers of a callee can't matter.
      if (above.contains(function)) {
        next.addAll(0, callers.get().getOrDefault(function, List.of()));
        above.addAll(callers.get().getOrDefault(function, List.of()));
      }
      for (int other : next) {
        if (nodes < mostNodes && members.add(other)) {
          nodes += tree.after(other) - other;
          waiting.add(other);
        }
      }
    }
    return List.copyOf(members);
  }

  private Map<Integer, List<Integer>> findCallers() {
    Map<Integer, List<Integer>> found = new HashMap<>();
    for (int caller : functions.all()) {
      for (int callee : functions.callees(caller)) {
        found.computeIfAbsent(callee, _ -> new ArrayList<>()).add(caller);
      }
    }
    return found;
  }
}
