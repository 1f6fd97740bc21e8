package dev.optweave.query.advise.loop;

import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Evidence;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Rule;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.trial.Goal;
import dev.optweave.query.advise.trial.Specimen;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Finding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A vectorized loop that still adds up its lanes one after another. */
public final class SerialSum implements Rule {
  @Override
  public List<Proposal> propose(Situation situation) {
    List<Proposal> all = new ArrayList<>();
    for (HotLoop loop : situation.loops()) {
      Steps steps = new Steps(loop, situation.cpu());
      List<Change> changes =
          Change.of(steps.reorderedSums(), steps.associativeMath()).steps().stream()
              .map(Change::of)
              .toList();
      if (holdsFor(loop.report())
          && isBorneOut(loop)
          && loop.matters()
          && !loop.waitsForMemory()
          && !changes.isEmpty()) {
        String summary = "The loop is vectorized, but its sum stays serial";
        all.add(
            loop.propose(situation, "serial-sum", "vector-sum", summary)
                .because(
                    Evidence.Basis.INFERRED,
                    "The lanes are added one at a time, and each addition waits for the last")
                .advising(changes.getFirst())
                .triedBy(loop.experiment(changes, SerialSum::judge)));
      }
    }
    return all;
  }

  public static boolean holdsFor(Report report) {
    return HotLoop.finding(report, Finding.Kind.IN_ORDER_REDUCTION).isPresent();
  }

  /**
   * Code that is written with intrinsics can mix scalar additions with vectors for other reasons.
   */
  private static boolean isBorneOut(HotLoop loop) {
    return loop.report().testimony().saysVectorized()
        || (loop.syntax() != null && !loop.syntax().sums().isEmpty());
  }

  private static Goal.@Nullable Gain judge(Specimen before, Specimen after) {
    return before.loop() instanceof Report old
            && holdsFor(old)
            && after.loop() instanceof Report now
            && now.anatomy().verdict() == Anatomy.Verdict.VECTORIZED
            && !holdsFor(now)
        ? new Goal.Gain(now, 0, Specimen.lanes(now) + " that sum on their own")
        : null;
  }
}
