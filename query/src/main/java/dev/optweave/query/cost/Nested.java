package dev.optweave.query.cost;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.ModuleCosts;
import dev.optweave.weave.loops.MachineLoop;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/**
 * The costs of a function's loops or inlined calls, for views that fold them. There a node stands
 * for all its instructions, so its self has that of the nodes inside it, and leaves out only calls.
 */
public final class Nested {
  private final IntFunction<Cost> own;
  private final Cost[] sums;

  /** Nodes are in preorder, and a root's parent is -1. */
  private Nested(int size, IntUnaryOperator parentOf, IntFunction<Cost> own) {
    this.own = own;
    sums = new Cost[size];
    for (int node = 0; node < size; node++) {
      sums[node] = own.apply(node);
    }
    for (int node = size - 1; node >= 0; node--) {
      int parent = parentOf.applyAsInt(node);
      if (parent >= 0 && !sums[node].isZero()) {
        sums[parent] = sums[parent].plus(sums[node]);
      }
    }
  }

  public static Nested loops(ModuleCosts costs, Function function) {
    List<MachineLoop> loops = costs.module().loops(function);
    return new Nested(loops.size(), function.loops()::parent, loop -> costs.of(loops.get(loop)));
  }

  public static Nested scopes(ModuleCosts costs, Function function) {
    Attribution attribution = costs.module().attribution(function);
    return new Nested(attribution.size(), attribution::parent, scope -> costs.of(function, scope));
  }

  public Spent spent(int node) {
    return Spent.of(sums[node], own.apply(node));
  }

  public long weight(int node, Weighing weighing) {
    return weighing.of(weighing.inclusive() ? own.apply(node) : sums[node]);
  }
}
