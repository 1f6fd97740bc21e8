package dev.optweave.query.tree;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.cost.Nested;
import dev.optweave.query.cost.Spent;
import dev.optweave.query.cost.Weighing;
import dev.optweave.weave.cost.ModuleCosts;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the nodes of a tree cost. For use by one thread. */
final class TreeCosts {
  private final TreeQuery.Tree tree;
  private final ModuleCosts costs;
  private final Weighing weighing;
  private final Map<Integer, Nested> byFunction = new HashMap<>();

  TreeCosts(TreeQuery.Tree tree, ModuleCosts costs, Weighing weighing) {
    this.tree = tree;
    this.costs = costs;
    this.weighing = weighing;
  }

  @Nullable Spent spent(Function function, int node) {
    if (costs.of(function).isZero()) {
      return null;
    }
    return node == 0 ? Spent.of(costs.of(function)) : nested(function).spent(number(node));
  }

  long weight(Function function, int node) {
    if (node == 0 || costs.of(function).isZero()) {
      return weighing.of(costs.of(function));
    }
    return nested(function).weight(number(node), weighing);
  }

  /** A function is listed with the OpenMP regions that were taken from it. */
  long weightWithRegions(Function function) {
    return weight(function, 0)
        + costs.module().outlined().regionsOf(function).stream()
            .mapToLong(region -> weight(region, 0))
            .sum();
  }

  private int number(int node) {
    return tree == TreeQuery.Tree.LOOPS ? node - 1 : node;
  }

  private Nested nested(Function function) {
    return byFunction.computeIfAbsent(
        function.index(),
        _ ->
            tree == TreeQuery.Tree.LOOPS
                ? Nested.loops(costs, function)
                : Nested.scopes(costs, function));
  }
}
