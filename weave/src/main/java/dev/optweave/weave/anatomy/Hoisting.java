package dev.optweave.weave.anatomy;

import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Category;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.loops.Nest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds work of a loop's body that stands before the loop and nowhere in it, as peeled code does.
 */
final class Hoisting {
  private static final int BLOCKS_BACK = 8;

  private record Work(Position position, Category category) {}

  private Hoisting() {}

  static Optional<Finding> find(Surroundings around, MachineLoop loop) {
    Nest.Node node = around.node(loop);
    if (node == null) {
      return Optional.empty();
    }
    Set<Integer> before =
        Surroundings.near(
            around.predecessors,
            around.function.loops().header(loop.index()),
            BLOCKS_BACK,
            block ->
                around.function.loops().loopOf(block)
                    == around.function.loops().parent(loop.index()));
    Set<Work> inside = new HashSet<>();
    List<Integer> rows = new ArrayList<>();
    for (int row : around.rowsByNode.getOrDefault(node, List.of())) {
      if (around.function.loopOf(row) != around.function.loops().parent(loop.index())) {
        inside.add(work(around, row));
      } else if (before.contains(around.blocks.blockOf(row)) && isWorkOfBody(around, node, row)) {
        rows.add(row);
      }
    }
    for (int row : before.stream().flatMapToInt(around.blocks::rows).toArray()) {
      if (!around.attribution.position(row).isKnown()
          && isFloatingPointWork(around.operation(row))) {
        rows.add(row);
      }
    }
    rows.sort(null);
    rows.removeIf(
        row -> around.attribution.position(row).isKnown() && inside.contains(work(around, row)));
    String text = Finding.count(rows.size(), "instruction") + " hoisted out of it";
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(new Finding(Finding.Kind.HOISTED, text, rows));
  }

  /** clang takes the line from what it hoists, which then has none or that of the loop's test. */
  private static boolean isWorkOfBody(Surroundings around, Nest.Node node, int row) {
    Operation operation = around.operation(row);
    if (around.nest.controls(node, row)) {
      return isFloatingPointWork(operation);
    }
    return Shape.isWork(operation)
        || (operation.memory() instanceof Operation.Access access
            && !access.writes()
            && around.arrayNames.get().isOffStack(access, row));
  }

  private static boolean isFloatingPointWork(Operation operation) {
    return Shape.isWork(operation)
        && operation.floatingPoint()
        && operation.category() != Category.COMPARE;
  }

  private static Work work(Surroundings around, int row) {
    return new Work(around.attribution.position(row), around.operation(row).category());
  }
}
