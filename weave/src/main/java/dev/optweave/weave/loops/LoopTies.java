package dev.optweave.weave.loops;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import dev.optweave.core.graph.LoopForest;
import dev.optweave.source.SourceLoop;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop.Basis;
import dev.optweave.weave.loops.Nest.Node;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the source loop of each machine loop of one function. A branch that comes from a loop
 * statement's own test decides. Vector loops often have no such branch: then the loop statement
 * whose body holds the code does.
 */
public final class LoopTies {
  private final CodeModule module;
  private final Function function;
  private final LoopForest forest;
  private final Attribution attribution;
  private final Nest nest;

  /** By machine loop, its source loop, or failing that the source loop of one around it. */
  private final @Nullable Node[] reached;

  /** The source loops that have an instruction of their own anywhere in the function. */
  private final Lazy<Set<Node>> controlled = new Lazy<>(this::findControlled);

  private LoopTies(CodeModule module, Function function) {
    this.module = module;
    this.function = function;
    forest = function.loops();
    attribution = module.attribution(function);
    nest = new Nest(attribution, module.sources());
    reached = new Node[forest.size()];
  }

  public static List<MachineLoop> of(CodeModule module, Function function) {
    return new LoopTies(module, function).all();
  }

  private List<MachineLoop> all() {
    int count = forest.size();
    LoopCode[] codes = new LoopCode[count];
    @Nullable Node[] ties = new Node[count];
    for (int loop = 0; loop < count; loop++) {
      codes[loop] = new LoopCode(module.instructions(), function, loop);
    }
    for (int loop = 0; loop < count; loop++) {
      Node outer = forest.parent(loop) < 0 ? null : reached[forest.parent(loop)];
      ties[loop] = besideInner(loop, tie(codes[loop], outer), outer, codes);
      reached[loop] = ties[loop] == null ? outer : ties[loop];
    }
    int[] bits = new Verdicts(module, function, nest).vectorBits(codes, ties);
    MachineLoop[] loops = new MachineLoop[count];
    for (int loop = count - 1; loop >= 0; loop--) {
      int instructions =
          Arrays.stream(forest.ownNodes(loop)).map(function.blocks()::instructions).sum();
      for (int inner = loop + 1;
          inner < forest.subtreeEnd(loop);
          inner = forest.subtreeEnd(inner)) {
        instructions += loops[inner].instructions();
      }
      loops[loop] = describe(loop, codes[loop], ties[loop], instructions, bits[loop]);
    }
    return List.of(loops);
  }

  private MachineLoop describe(int loop, LoopCode code, @Nullable Node tie, int size, int bits) {
    if (tie != null) {
      return new MachineLoop(function, loop, tie.scope, tie.position(), Basis.SOURCE, size, bits);
    }
    int scope = scopeOf(code);
    Position at = firstPosition(code.steering(), scope);
    at = at.isKnown() ? at : firstPosition(code.rows, scope);
    Basis basis = at.isKnown() ? Basis.LINE_TABLE : Basis.UNKNOWN;
    return new MachineLoop(function, loop, scope, at, basis, size, bits);
  }

  private @Nullable Node tie(LoopCode code, @Nullable Node outer) {
    Node tested = outermostTested(code, outer);
    if (tested != null) {
      return tested;
    }
    Node node = holder(code);
    if (node == null) {
      return null;
    }
    int scope = scopeOf(code);
    if (scope != node.scope && attribution.contains(node.scope, scope) && !hasSource(scope)) {
      return null; // The loop is that of a callee whose text is missing.
    }
    // A loop with no instruction of its own was unrolled into the one around it.
    while (node.parent != null
        && !node.parent.contains(outer)
        && !controlled.get().contains(node)) {
      node = node.parent;
    }
    // Within the machine loop of the same statement, this is array syntax, a copy or a goto.
    return node.contains(outer) && !isTestedBy(node, code.tests) ? closedBy(code, outer) : node;
  }

  /** The statement whose test repeats the loop, though its body was merged with code outside. */
  private @Nullable Node closedBy(LoopCode code, @Nullable Node outer) {
    for (int i = 0; i < code.latchTests.size(); i++) {
      int row = code.latchTests.get(i);
      if (nest.around(row) instanceof Node node
          && !node.contains(outer)
          && nest.controls(node, row)) {
        return node;
      }
    }
    return null;
  }

  /**
   * Control code without a line, as that of gcc's OpenMP loops, takes the line before it, which is
   * the inner loop's. If the inner machine loop is tested by that statement, this is the next out.
   */
  private @Nullable Node besideInner(
      int loop, @Nullable Node tie, @Nullable Node outer, LoopCode[] codes) {
    Node next = tie == null ? null : tie.parent;
    if (tie != null
        && next != null
        && !next.contains(outer)
        && next.kind() != SourceLoop.Kind.MACRO) {
      for (int inner = loop + 1;
          inner < forest.subtreeEnd(loop);
          inner = forest.subtreeEnd(inner)) {
        if (tie.equals(outermostTested(codes[inner], null))) {
          return next;
        }
      }
    }
    return tie;
  }

  /** Loops that were unrolled or merged into this one leave tests too, so the outermost counts. */
  private @Nullable Node outermostTested(LoopCode code, @Nullable Node outer) {
    Node best = null;
    for (int i = 0; i < code.tests.size(); i++) {
      Node node = nest.around(code.tests.get(i));
      if (node != null
          && (best == null || node.depth < best.depth)
          && !node.contains(outer)
          && nest.controls(node, code.tests.get(i))
          && holdsMost(node, code.rows)) {
        best = node;
      }
    }
    return best;
  }

  /** The innermost loop statement that holds the steering instructions and most of the others. */
  private @Nullable Node holder(LoopCode code) {
    Node node = null;
    for (IntList rows : List.of(code.steering(), code.rows)) {
      for (int i = rows.size() - 1; i >= 0 && node == null; i--) {
        node = nest.around(rows.get(i));
      }
    }
    while (node != null
        && (node.loop.kind() == SourceLoop.Kind.MACRO
            || !holdsMost(node, code.steering())
            || !holdsMost(node, code.rows))) {
      node = node.parent;
    }
    return node;
  }

  private boolean holdsMost(Node node, IntList rows) {
    int balance = 0;
    for (int i = 0; i < rows.size(); i++) {
      if (attribution.position(rows.get(i)).isKnown()) {
        balance += node.contains(nest.around(rows.get(i))) ? 1 : -1;
      }
    }
    return balance >= 0;
  }

  private boolean isTestedBy(Node node, IntList tests) {
    for (int i = 0; i < tests.size(); i++) {
      if (node.equals(nest.around(tests.get(i))) && nest.controls(node, tests.get(i))) {
        return true;
      }
    }
    return false;
  }

  private Set<Node> findControlled() {
    Set<Node> nodes = new HashSet<>();
    function
        .body()
        .rows()
        .forEach(
            row -> {
              if (nest.around(row) instanceof Node node && nest.controls(node, row)) {
                nodes.add(node);
              }
            });
    return nodes;
  }

  /** The innermost scope that holds the last steering instruction and nearly all the others. */
  private int scopeOf(LoopCode code) {
    IntList steering = code.steering();
    int scope = steering.isEmpty() ? 0 : attribution.scopeOf(steering.last());
    for (; scope > 0; scope = attribution.parent(scope)) {
      int inside = 0;
      for (int i = 0; i < code.rows.size(); i++) {
        inside += attribution.contains(scope, attribution.scopeOf(code.rows.get(i))) ? 1 : 0;
      }
      if (inside * 4 >= code.rows.size() * 3) {
        break;
      }
    }
    return scope;
  }

  private boolean hasSource(int scope) {
    return module.sources().text(attribution.declared(scope).file()) != null;
  }

  private Position firstPosition(IntList rows, int scope) {
    Position first = Position.UNKNOWN;
    for (int i = 0; i < rows.size(); i++) {
      int row = rows.get(i);
      if (attribution.contains(scope, attribution.scopeOf(row))) {
        Position at = attribution.positionIn(scope, row);
        first = at.isKnown() && (!first.isKnown() || at.line() < first.line()) ? at : first;
      }
    }
    return first;
  }
}
