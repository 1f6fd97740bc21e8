package dev.optweave.query.remarks;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.query.cost.Weighing;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.ModuleCosts;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.remarks.Placed;
import java.util.Comparator;
import java.util.List;

/** What the code cost that a remark is about: its inlined call, its loop, or else its line. */
record RemarkCosts(ModuleCosts costs, Weighing weighing) {
  private record Weighed(Placed placed, long weight) {}

  Cost of(Placed placed) {
    return of(costs, placed);
  }

  static Cost of(ModuleCosts costs, Placed placed) {
    if (!(placed.function() instanceof Function function) || costs.of(function).isZero()) {
      return costs.all().zero();
    }
    boolean isOnCall = placed.remark().topic() == Topic.INLINING;
    if (isOnCall && placed.remark().outcome() == Outcome.DONE && placed.scope() > 0) {
      return costs.of(function, placed.scope());
    }
    if (isOnCall || !(placed.loop() instanceof Position loop)) {
      return costs.ofLine(placed.position());
    }
    return placed.scope() < 0
        ? costs.ofSourceLoop(loop)
        : costs.of(new MachineLoop.Instance(function, placed.scope(), loop));
  }

  /** Those that cost the same keep their order. */
  List<Placed> costliestFirst(List<Placed> remarks) {
    return remarks.stream()
        .map(placed -> new Weighed(placed, weighing.of(of(placed))))
        .sorted(Comparator.comparingLong(it -> -it.weight))
        .map(Weighed::placed)
        .toList();
  }
}
