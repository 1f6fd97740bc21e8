package dev.optweave.source.analysis;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.IntList;
import dev.optweave.source.program.Metrics;
import dev.optweave.source.program.ProgramFunction.Loop;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;

/** The metrics of one function's code, with its macros expanded and its lambdas included. */
final class Body {
  private static final Set<String> OVERLOADED_ARITHMETIC =
      Set.of("+", "-", "*", "/", "%", "+=", "-=", "*=", "/=", "%=");

  private final SyntaxTree tree;
  private final int function;
  private final List<Loop> loops = new ArrayList<>();
  private final Set<Integer> elseIfs = new HashSet<>();

  // Stacks of the statements around the node at hand.
  private final IntList nestEnds = new IntList();
  private final IntList loopEnds = new IntList();

  /** Where the part of each loop starts that repeats. */
  private final IntList loopStarts = new IntList();

  private int complexity = 1;
  private int nesting;
  private long operations;

  Body(SyntaxTree tree, int function) {
    this.tree = tree;
    this.function = function;
    walk(tree, function, this::visit);
  }

  /** Whether a node is a function with a body, and so neither defaulted nor deleted. */
  static boolean isDefinedBy(SyntaxTree tree, int node) {
    return tree.kind(node).isFunction()
        && tree.is(node, Trait.DEFINITION)
        && Parts.body(tree, node) != NONE
        && !isDefaulted(tree, node);
  }

  /** Clang gives a defaulted function a body once it is used. */
  private static boolean isDefaulted(SyntaxTree tree, int function) {
    int end = tree.end(function);
    return tree.source(function)
        .text(Math.max(tree.start(function), end - "default".length()), end)
        .equals("default");
  }

  /** Visits in preorder the nodes that run when a function does. */
  static void walk(SyntaxTree tree, int function, IntConsumer visitor) {
    boolean hasSignature =
        tree.kind(function).isFunction() && tree.kind(function) != Kind.CONSTRUCTOR;
    int node = hasSignature ? Parts.body(tree, function) : function + 1;
    for (int end = tree.after(function); node != NONE && node < end; ) {
      Kind kind = tree.kind(node);
      boolean runs =
          kind != Kind.SIZEOF
              && (kind.group() != Kind.Group.DECLARATION
                  || kind == Kind.VARIABLE
                  || kind == Kind.OTHER_DECLARATION);
      if (runs) {
        visitor.accept(node);
      }
      node = runs ? node + 1 : tree.after(node);
    }
  }

  Metrics metrics() {
    return new Metrics(
        tree.lastLine(function) - tree.line(function) + 1, complexity, nesting, operations);
  }

  List<Loop> loops() {
    return List.copyOf(loops);
  }

  private void visit(int node) {
    while (!nestEnds.isEmpty() && nestEnds.last() <= node) {
      nestEnds.removeLast();
    }
    while (!loopEnds.isEmpty() && loopEnds.last() <= node) {
      loopEnds.removeLast();
      loopStarts.removeLast();
    }
    switch (tree.kind(node)) {
      case IF -> enterIf(node);
      case SWITCH -> nest(node);
      case WHILE, DO, FOR, RANGE_FOR -> enterLoop(node);
      case CASE, CATCH, CONDITIONAL -> complexity++;
      case UNARY, BINARY -> countOperator(node);
      case CALL -> operations += isArithmeticCall(node) ? weight(node) : 0;
      default -> {}
    }
  }

  private void enterIf(int node) {
    complexity++;
    if (!elseIfs.remove(node)) {
      nest(node);
    }
    int otherwise = Parts.control(tree, node).otherwise();
    if (otherwise != NONE && tree.kind(otherwise) == Kind.IF) {
      elseIfs.add(otherwise);
    }
  }

  private void enterLoop(int node) {
    Parts.Control parts = Parts.control(tree, node);
    boolean runsOnce =
        tree.kind(node) == Kind.DO
            && parts.condition() != NONE
            && tree.value(parts.condition()).matches("0|false");
    if (runsOnce) {
      return;
    }
    complexity++;
    nest(node);
    loopEnds.add(tree.after(node));
    loopStarts.add(
        tree.kind(node) == Kind.RANGE_FOR
            ? parts.body()
            : parts.init() == NONE ? node : tree.after(parts.init()));
    loops.add(new Loop(tree.line(node), tree.lastLine(node), loopEnds.size()));
  }

  private void nest(int node) {
    nestEnds.add(tree.after(node));
    nesting = Math.max(nesting, nestEnds.size());
  }

  private void countOperator(int node) {
    switch (tree.operator(node)) {
      case AND, OR -> complexity++;
      case ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER -> operations += weight(node);
      case ADD_ASSIGN, SUBTRACT_ASSIGN, MULTIPLY_ASSIGN, DIVIDE_ASSIGN, REMAINDER_ASSIGN ->
          operations += weight(node);
      case PRE_INCREMENT, PRE_DECREMENT, POST_INCREMENT, POST_DECREMENT ->
          operations += weight(node);
      default -> {}
    }
  }

  /** With two operands, which tells a product from an iterator's star. */
  private boolean isArithmeticCall(int call) {
    String name = tree.name(call);
    return name.startsWith("operator")
        && OVERLOADED_ARITHMETIC.contains(name.substring("operator".length()))
        && Arrays.stream(tree.children(call)).filter(it -> tree.kind(it).isExpression()).count()
            == 3;
  }

  private long weight(int node) {
    boolean isBeforeLoop = !loopStarts.isEmpty() && node < loopStarts.last();
    return Metrics.weight(loopEnds.size() - (isBeforeLoop ? 1 : 0));
  }
}
