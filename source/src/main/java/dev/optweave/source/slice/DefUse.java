package dev.optweave.source.slice;

import dev.optweave.source.slice.Dependences.Access;
import dev.optweave.source.slice.Step.Action;
import dev.optweave.source.tree.Entities;
import dev.optweave.source.tree.SyntaxTree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds, for each definition in a function, the uses that it reaches. */
public final class DefUse {
  /** How a value comes about. */
  public enum Origin {
    /** It was there when the function was called. */
    ENTRY,
    /** A write that leaves nothing of the old value. */
    WRITE,
    /** A write to an element, through a pointer or in a callee, which may leave the old value. */
    POSSIBLE_WRITE
  }

  /**
   * A definition and its uses.
   *
   * @param variable such as {@code n}, {@code s.size}, {@code *p} or {@code p->next}
   * @param uses nodes, in the order of the source
   */
  public record Chain(String variable, int definition, Origin origin, List<Integer> uses) {}

  private record Definition(String variable, int node, Origin origin) {}

  private DefUse() {}

  static List<Chain> of(Dependences function) {
    SyntaxTree tree = function.flow.tree;
    Map<Definition, SortedSet<Integer>> chains = new LinkedHashMap<>();
    function.accesses.forEach(
        (vertex, access) -> {
          Location location = shown(function.flow, access);
          boolean writes = access.action() == Action.WRITE || access.action() == Action.OVERWRITE;
          if (!writes || location == null) {
            return;
          }
          Origin origin =
              vertex < function.firstOut
                  ? Origin.ENTRY
                  : access.action() == Action.WRITE || function.siteOf.containsKey(vertex)
                      ? Origin.POSSIBLE_WRITE
                      : Origin.WRITE;
          List<Integer> uses = uses(function, vertex);
          if (!uses.isEmpty() || origin == Origin.WRITE || function.graph.node(vertex) >= 0) {
            chains
                .computeIfAbsent(
                    new Definition(name(function.flow, location), access.node(), origin),
                    _ -> new TreeSet<>())
                .addAll(uses);
          }
        });
    List<Chain> all = new ArrayList<>();
    chains.forEach(
        (it, uses) -> all.add(new Chain(it.variable, it.node, it.origin, List.copyOf(uses))));
    // What the caller left in memory can be much, and would bury the function's own variables.
    all.sort(
        Comparator.<Chain, Boolean>comparing(
                it -> it.origin == Origin.ENTRY && !isParameter(tree, it))
            .thenComparingInt(it -> tree.start(it.definition)));
    return all;
  }

  private static boolean isParameter(SyntaxTree tree, Chain chain) {
    return chain.variable.equals(tree.name(chain.definition));
  }

  /** Of the locations that an access may touch, the one to name it by; null if none has a name. */
  private static @Nullable Location shown(Flow flow, Access access) {
    return access.locations().stream()
        .filter(it -> it.variable() >= 0 || (it.variable() == Location.THIS && it.depth() > 0))
        .filter(it -> it.variable() < 0 || !flow.tree.entities().name(it.variable()).isEmpty())
        .min(Comparator.comparingInt(Location::depth))
        .orElse(null);
  }

  private static List<Integer> uses(Dependences function, int definition) {
    List<Integer> uses = new ArrayList<>();
    BitSet seen = new BitSet();
    List<Integer> waiting = new ArrayList<>(List.of(definition));
    while (!waiting.isEmpty()) {
      function.graph.forEachNext(
          waiting.removeLast(),
          Direction.FORWARD,
          next -> {
            if (function.graph.isMerge(next) && !seen.get(next)) {
              seen.set(next);
              waiting.add(next);
            } else if (function.accesses.get(next) instanceof Access use
                && (use.action() == Action.READ || use.action() == Action.FOLLOW)) {
              uses.add(use.node());
            }
          });
    }
    return uses;
  }

  private static String name(Flow flow, Location location) {
    Entities entities = flow.tree.entities();
    String variable = location.variable() < 0 ? "this" : entities.name(location.variable());
    if (location.field() == Location.ANY_FIELD) {
      return (location.depth() > 0 ? "*" : "") + variable;
    }
    int declaration = flow.local(location.variable());
    boolean isObject =
        location.depth() == 0 || (declaration >= 0 && !flow.tree.type(declaration).endsWith("*"));
    String member = variable + (isObject ? "." : "->") + entities.name(location.field());
    return location.depth() > (isObject ? 0 : 1) ? "*" + member : member;
  }
}
