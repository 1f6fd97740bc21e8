package dev.optweave.query.advise.loop;

import dev.optweave.binary.isa.Operation;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Evidence;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Rule;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Step;
import dev.optweave.query.advise.edit.LoopSyntax;
import dev.optweave.query.advise.trial.Goal;
import dev.optweave.query.advise.trial.Specimen;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Finding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An inner loop that has more values in use than the CPU has registers. */
public final class Spills implements Rule {
  private static final int LEAST_ACCESSES = 4;
  private static final double LEAST_SHARE_OF_BODY = 0.15;
  private static final double WORTHWHILE_REST = 0.7;

  @Override
  public List<Proposal> propose(Situation situation) {
    List<Proposal> all = new ArrayList<>();
    for (HotLoop loop : situation.loops()) {
      Finding spills = HotLoop.finding(loop.report(), Finding.Kind.SPILL).orElse(null);
      // Around a call, saving registers is part of the call's cost.
      if (spills != null
          && loop.matters()
          && loop.calls().isEmpty()
          && !Unoptimized.holdsFor(loop.unit())
          && areMany(loop, spills)) {
        all.add(propose(situation, loop).because(Evidence.Basis.INFERRED, spills.text()));
      }
    }
    return all;
  }

  /** Loads alone are mostly of constants and addresses, and cost little. */
  private static boolean areMany(HotLoop loop, Finding spills) {
    boolean stores =
        spills.rows().stream()
            .anyMatch(
                row -> loop.operation(row).memory() instanceof Operation.Access it && it.writes());
    int instructions = loop.main().shape().loop().instructions();
    return (loop.share() != null || (stores && loop.computes()))
        && spills.rows().size()
            >= Math.max(LEAST_ACCESSES, (stores ? 1 : 2) * LEAST_SHARE_OF_BODY * instructions);
  }

  private static Proposal propose(Situation situation, HotLoop loop) {
    Steps steps = new Steps(loop, situation.cpu());
    boolean isUnrolled = loop.main().width().factor() > 1;
    String once =
        loop.isVectorized() && loop.unit().isClang()
            ? "#pragma clang loop interleave_count(1)"
            : "#pragma GCC unroll 1";
    Step rolled =
        isUnrolled && loop.syntax() instanceof LoopSyntax syntax && !syntax.isFortran()
            ? steps.directive(once, "", Risk.NONE, "")
            : null;
    Step registers =
        situation.cpu().vectorBits() == 512 && loop.computes() ? steps.instructions() : null;
    Step scheduled =
        loop.unit().isGcc() ? Step.flags("-fschedule-insns -fsched-pressure", Risk.NONE, "") : null;
    Step split = Step.byHand("split the loop into loops that each use fewer values", Risk.NONE, "");
    List<Change> changes =
        Change.of(rolled, scheduled, registers).steps().stream().map(Change::of).toList();
    return loop.propose(situation, "spill", "fewer-spills", "The loop runs out of registers")
        .advising(Change.of(rolled != null ? rolled : registers != null ? registers : split))
        .triedBy(changes.isEmpty() ? null : loop.experiment(changes, Spills::judge));
  }

  private static Goal.@Nullable Gain judge(Specimen before, Specimen after) {
    if (!(before.loop() instanceof Report old)
        || !(after.loop() instanceof Report now)
        || now.anatomy().main() == null) {
      return null;
    }
    double was = HotLoop.perIteration(old, Finding.Kind.SPILL);
    double is = HotLoop.perIteration(now, Finding.Kind.SPILL);
    return is < WORTHWHILE_REST * was
        ? new Goal.Gain(now, 0, "now %.1f stack accesses an element, not %.1f".formatted(is, was))
        : null;
  }
}
