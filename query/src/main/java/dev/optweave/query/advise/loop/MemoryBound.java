package dev.optweave.query.advise.loop;

import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Evidence;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Rule;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Step;
import java.util.ArrayList;
import java.util.List;

/** A hot loop whose instructions would outrun the memory, so that faster ones gain nothing. */
public final class MemoryBound implements Rule {
  @Override
  public List<Proposal> propose(Situation situation) {
    List<Proposal> all = new ArrayList<>();
    for (HotLoop loop : situation.loops()) {
      if (loop.balance() instanceof Balance it
          && it.waitsForMemory()
          && StridedLoop.farStrided(loop.report()).isEmpty()) {
        String change =
            "move fewer bytes: fuse it with the loops that use the same arrays, work in blocks that"
                + " fit the cache, or use narrower types";
        String summary = "The loop likely waits for memory, so that vectors would gain little";
        all.add(
            loop.propose(situation, "memory-bound", "less-traffic", summary)
                .because(
                    Evidence.Basis.INFERRED,
                    "An iteration moves %.0f bytes for %.1f floating-point operations"
                        .formatted(it.bytes(), it.flops()))
                .because(
                    Evidence.Basis.ESTIMATED,
                    "Its instructions could take %.0f GB/s"
                        .formatted(it.bytes() / it.nanoseconds()))
                .because(
                    Evidence.Basis.MEASURED,
                    "Memory gives one core %.0f GB/s, and the process held more than the caches do"
                        .formatted(it.level().gigabytesPerSecond()))
                .advising(Change.of(Step.byHand(change, Risk.NONE, ""))));
      }
    }
    return all;
  }
}
