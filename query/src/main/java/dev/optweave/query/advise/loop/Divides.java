package dev.optweave.query.advise.loop;

import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Evidence;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Rule;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Step;
import dev.optweave.query.advise.edit.Edits;
import dev.optweave.query.advise.edit.LoopSyntax;
import dev.optweave.query.advise.trial.Goal;
import dev.optweave.query.advise.trial.Specimen;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.estimate.Estimate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Divisions in an inner loop that multiplications could replace. */
public final class Divides implements Rule {
  @Override
  public List<Proposal> propose(Situation situation) {
    List<Proposal> all = new ArrayList<>();
    for (HotLoop loop : situation.loops()) {
      Finding divides = HotLoop.finding(loop.report(), Finding.Kind.DIVIDE).orElse(null);
      if (divides != null
          && loop.matters()
          && !loop.waitsForMemory()
          && !Unoptimized.holdsFor(loop.unit())
          && propose(situation, loop, divides) instanceof Proposal proposal) {
        all.add(proposal.because(Evidence.Basis.INFERRED, divides.text()));
      }
    }
    return all;
  }

  private static @Nullable Proposal propose(Situation situation, HotLoop loop, Finding divides) {
    Attribution attribution = loop.code().attribution(loop.anatomy().function());
    Map<Integer, Operation> invariant = new TreeMap<>();
    Set<String> divisors = new LinkedHashSet<>();
    List<Integer> rows = divides.rows().stream().filter(row -> !isRoot(loop, row)).toList();
    for (int row : rows) {
      Position at = attribution.position(row);
      if (loop.syntax() instanceof LoopSyntax syntax
          && at.file() == loop.anatomy().position().file()
          && loop.operation(row).floatingPoint()
          && Edits.invariantDivisor(syntax, at.line()) instanceof String divisor) {
        invariant.put(at.line(), loop.operation(row));
        divisors.add(divisor);
      }
    }
    if (loop.syntax() instanceof LoopSyntax syntax && !invariant.isEmpty()) {
      boolean isSingle = invariant.values().stream().allMatch(it -> it.elementBits() == Float.SIZE);
      String one = syntax.isFortran() ? (isSingle ? "1.0" : "1d0") : isSingle ? "1.0f" : "1.0";
      String names = String.join(" and ", divisors);
      Change change =
          Change.of(
              Step.edit(
                  "multiply by the reciprocal of " + names,
                  Edits.reciprocal(syntax, List.copyOf(invariant.keySet()), one),
                  Risk.FLOATING_POINT,
                  Steps.ROUNDING));
      Change flag = Change.of(Step.flags("-freciprocal-math", Risk.FLOATING_POINT, Steps.ROUNDING));
      return loop.propose(
              situation, "divide", "fewer-divides", "Each iteration divides by the same " + names)
          .advising(change)
          .triedBy(loop.experiment(List.of(change, flag), Divides::judge));
    }
    return loop.share() == null || rows.isEmpty() || SlowPart.slowest(situation, loop) != null
        ? null
        : ifLimiting(situation, loop, rows);
  }

  /** A divisor that varies leaves less to do, so the divider must be what the loop waits for. */
  private static @Nullable Proposal ifLimiting(
      Situation situation, HotLoop loop, List<Integer> rows) {
    boolean isInteger = rows.stream().noneMatch(row -> loop.operation(row).floatingPoint());
    Estimate estimate = Specimen.estimate(loop.report(), situation.cpu());
    boolean limits = estimate != null && estimate.limit().contains("divider");
    if (!limits && !isInteger) {
      return null;
    }
    Step step =
        isInteger
            ? Step.byHand(
                "make the divisor a constant or a power of two, or keep quotient and remainder in counters",
                Risk.NONE,
                "")
            : Step.byHand(
                "divide less often: share one reciprocal among quotients, keep those that are used again,"
                    + " or use single precision",
                Risk.FLOATING_POINT,
                Steps.ROUNDING);
    String summary = isInteger ? "The loop divides integers" : "The loop waits for the divider";
    Proposal proposal = loop.propose(situation, "divide", "fewer-divides", summary);
    if (estimate != null && limits) {
      proposal.because(Evidence.Basis.ESTIMATED, "It is limited by " + estimate.limit());
    }
    return proposal.advising(Change.of(step));
  }

  private static boolean isRoot(HotLoop loop, int row) {
    return loop.code().print(new int[] {row}, Syntax.ATT).getFirst().mnemonic().contains("sqrt");
  }

  private static Goal.@Nullable Gain judge(Specimen before, Specimen after) {
    if (!(before.loop() instanceof Report old)
        || !(after.loop() instanceof Report now)
        || now.anatomy().main() == null
        || perVector(now) >= perVector(old)) {
      return null;
    }
    return new Goal.Gain(
        now,
        0,
        perVector(now) == 0 ? "no division is left in the loop" : "fewer divisions are left");
  }

  private static double perVector(Report report) {
    int lanes = report.anatomy().main() instanceof Anatomy.Part it ? it.width().lanes() : 1;
    return HotLoop.perIteration(report, Finding.Kind.DIVIDE) * Math.max(1, lanes);
  }
}
