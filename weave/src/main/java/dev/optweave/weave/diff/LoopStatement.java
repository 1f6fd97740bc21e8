package dev.optweave.weave.diff;

import dev.optweave.weave.code.Position;
import java.util.List;
import java.util.Set;

/**
 * A source loop with all its copies in one build.
 *
 * @param lines those of its own function that its machine loops have code for
 */
public record LoopStatement(Position position, List<LoopCopy> copies, Set<Integer> lines) {
  /** Whether any copy of it is still a loop. */
  public boolean loops() {
    return copies.stream().anyMatch(it -> !it.machineLoops().isEmpty());
  }
}
