package dev.optweave.weave.diff;

import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.loops.MachineLoop;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One inlined, cloned or template copy of a source loop.
 *
 * @param anatomy without the source text a copy has one for each machine loop; this is the main one
 * @param chain the function whose text holds the loop, then each call and caller out to the host,
 *     in words that hold in both builds
 */
public record LoopCopy(Anatomy anatomy, List<MachineLoop> machineLoops, List<Object> chain) {
  /** The instructions of its machine loops, with those of the loops inside them. */
  public IntStream rows() {
    return machineLoops.stream().flatMapToInt(MachineLoop::rows);
  }
}
