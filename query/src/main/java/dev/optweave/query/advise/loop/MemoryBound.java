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
        String summary = "The loop waits for memory, so faster instructions would gain little";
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
                    "Its samples span about %,d MiB, more than the caches hold, and memory gives a core %.0f GB/s"
                        .formatted(it.footprint() >> 20, it.level().gigabytesPerSecond()))
                .advising(Change.of(Step.byHand(change, Risk.NONE, ""))));
      }
    }
    return all;
  }
}
