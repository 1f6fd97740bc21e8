package dev.optweave.source.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.source.tree.Entities;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Linkage;
import dev.optweave.source.tree.Operator;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The project's functions and lambdas, and which of them a call may reach. */
final class Functions {
  /** A call through a pointer that fits more functions counts as one to a library. */
  private static final int MOST_POINTED = 32;

  final SyntaxTree tree;
  private final Entities entities;

  /** Without the templates that have instances, which stand for them. */
  private final List<Integer> all;

  private final Map<Integer, List<Integer>> overriders;

  /**
   * Lambdas by their type, and functions whose address is taken by their {@link Signature#shape}.
   */
  private final Map<String, Set<Integer>> byType;

  private final IntPredicate isModelled;

  Functions(SyntaxTree tree) {
    this.tree = tree;
    entities = tree.entities();
    all = new ArrayList<>();
    overriders = new HashMap<>();
    byType = new HashMap<>();
    isModelled = _ -> true;
    BitSet instantiated = new BitSet();
    tree.roots().filter(root -> !tree.source(root).isSystem()).forEach(this::index);
    all.stream()
        .filter(it -> tree.is(it, Trait.INSTANCE) && entities.template(tree.entity(it)) != NONE)
        .forEach(it -> instantiated.set(entities.template(tree.entity(it))));
    BitSet covered = new BitSet();
    for (int function : all) {
      if (tree.entity(function) != NONE && instantiated.get(tree.entity(function))) {
        covered.set(function, tree.after(function));
      }
    }
    all.removeIf(covered::get);
    byType.values().forEach(functions -> functions.removeIf(covered::get));
  }

  private Functions(Functions whole, IntPredicate isModelled) {
    tree = whole.tree;
    entities = whole.entities;
    all = whole.all;
    overriders = whole.overriders;
    byType = whole.byType;
    this.isModelled = isModelled;
  }

  /** With all other functions taken for those of a library. */
  Functions only(IntPredicate modelled) {
    return new Functions(this, modelled);
  }

  List<Integer> all() {
    return all;
  }

  /** The nodes of a function's own code, which is not that of its lambdas and local classes. */
  IntStream ownNodes(int function) {
    return IntStream.iterate(
        function + 1,
        node -> node < tree.after(function),
        node ->
            tree.kind(node) == Kind.LAMBDA || tree.kind(node).isFunction()
                ? tree.after(node)
                : node + 1);
  }

  /** A lambda goes by the function around it. */
  String name(int function) {
    if (tree.kind(function) != Kind.LAMBDA) {
      return entities.qualifiedName(tree.entity(function));
    }
    int named = function;
    while (named != NONE && !tree.kind(named).isFunction()) {
      named = tree.parent(named);
    }
    return (named == NONE ? "" : entities.qualifiedName(tree.entity(named)) + "::") + "(lambda)";
  }

  /** Whether a variable outlives every call. */
  boolean isGlobal(int variable) {
    return variable < 0
        ? variable == Location.THROWN || variable == Location.GLOBALS
        : entities.linkage(variable) != Linkage.NONE
            || Arrays.stream(entities.definitions(variable))
                .anyMatch(it -> tree.is(it, Trait.STATIC));
  }

  List<Integer> modelledTargets(int call) {
    List<Integer> targets = targets(call);
    return targets.stream().allMatch(isModelled::test) ? targets : List.of();
  }

  /** The function or the lambda that an argument is. */
  List<Integer> modelledCallbacks(int argument) {
    int named = tree.operator(argument) == Operator.ADDRESS_OF ? argument + 1 : argument;
    List<Integer> targets = namesFunction(named) ? definitions(named) : lambdas(argument);
    return targets.stream().filter(isModelled::test).toList();
  }

  /** The functions that a function may call, or hand to a library. */
  List<Integer> callees(int function) {
    Set<Integer> callees = new LinkedHashSet<>();
    for (int node : ownNodes(function).toArray()) {
      if (tree.kind(node) == Kind.CALL || tree.kind(node) == Kind.CONSTRUCT) {
        callees.addAll(targets(node));
        Arrays.stream(Parts.arguments(tree, node))
            .forEach(it -> callees.addAll(modelledCallbacks(it)));
      }
    }
    return List.copyOf(callees);
  }

  private List<Integer> targets(int call) {
    int entity = tree.entity(call);
    int receiver = Parts.receiver(tree, call);
    if (entity == NONE || !entities.kind(entity).isFunction()) {
      int callee = Parts.callee(tree, call);
      String shape = callee == NONE ? "" : Signature.shape(tree.type(callee));
      Set<Integer> fitting = byType.getOrDefault(shape, Set.of());
      return fitting.size() > MOST_POINTED ? List.of() : List.copyOf(fitting);
    } else if (receiver != NONE
        && tree.name(call).equals("operator()")
        && !lambdas(receiver).isEmpty()) {
      return lambdas(receiver);
    }
    Set<Integer> targets = new LinkedHashSet<>(definitions(call));
    Deque<Integer> waiting =
        new ArrayDeque<>(tree.is(call, Trait.VIRTUAL) ? List.of(entity) : List.of());
    BitSet seen = new BitSet();
    while (waiting.poll() instanceof Integer method) {
      for (int overrider : overriders.getOrDefault(method, List.of())) {
        if (!seen.get(overrider)) {
          seen.set(overrider);
          waiting.add(overrider);
          Arrays.stream(entities.definitions(overrider))
              .filter(this::hasBody)
              .forEach(targets::add);
        }
      }
    }
    return List.copyOf(targets);
  }

  private List<Integer> lambdas(int expression) {
    String type = tree.type(expression);
    return type.contains("(lambda at ")
        ? List.copyOf(byType.getOrDefault(type.replaceFirst("^const ", ""), Set.of()))
        : List.of();
  }

  private List<Integer> definitions(int use) {
    return Arrays.stream(entities.definitionsFor(use)).filter(this::hasBody).boxed().toList();
  }

  private boolean hasBody(int function) {
    return !tree.source(function).isSystem() && Parts.body(tree, function) != NONE;
  }

  private boolean namesFunction(int node) {
    return tree.kind(node) == Kind.NAME
        && tree.entity(node) != NONE
        && entities.kind(tree.entity(node)).isFunction();
  }

  private void index(int root) {
    BitSet callees = new BitSet();
    for (int node = root; node < tree.after(root); node++) {
      Kind kind = tree.kind(node);
      if (kind == Kind.CALL && Parts.callee(tree, node) != NONE) {
        callees.set(Parts.callee(tree, node) - root);
      } else if (kind == Kind.LAMBDA && hasBody(node)) {
        all.add(node);
        byType.computeIfAbsent(tree.type(node), _ -> new LinkedHashSet<>()).add(node);
      } else if (kind.isFunction() && tree.entity(node) != NONE) {
        if (hasBody(node)) {
          all.add(node);
        }
        for (int overridden : entities.overridden(tree.entity(node))) {
          overriders.computeIfAbsent(overridden, _ -> new ArrayList<>()).add(tree.entity(node));
        }
      } else if (namesFunction(node) && !callees.get(node - root)) {
        byType
            .computeIfAbsent(Signature.shape(tree.type(node)), _ -> new LinkedHashSet<>())
            .addAll(definitions(node));
      }
    }
  }
}
