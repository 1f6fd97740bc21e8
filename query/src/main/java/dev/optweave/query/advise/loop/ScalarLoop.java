package dev.optweave.query.advise.loop;

import dev.optweave.binary.induction.Stream;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Evidence;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Rule;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Step;
import dev.optweave.query.advise.edit.LoopSyntax;
import dev.optweave.query.advise.trial.Experiment;
import dev.optweave.query.advise.trial.Goal;
import dev.optweave.query.advise.trial.Specimen;
import dev.optweave.query.explain.Reason;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.ArrayUse;
import dev.optweave.weave.anatomy.Finding;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An inner loop that was left scalar, by the cause of that. */
public final class ScalarLoop implements Rule {
  /** The change is empty where none is known to help. */
  private record Diagnosis(String cause, Change change) {}

  @Override
  public List<Proposal> propose(Situation situation) {
    return situation.loops().stream()
        .filter(loop -> !loop.isVectorized() && !Unoptimized.holdsFor(loop.unit()))
        .filter(loop -> loop.onlyCallsMath() && !loop.report().testimony().saysVectorized())
        .map(loop -> propose(situation, loop))
        .toList();
  }

  /** A compiler without a vector library takes the lanes apart for a function of libm. */
  public static boolean callsForEachLane(Report report) {
    return report.anatomy().verdict() == Anatomy.Verdict.VECTORIZED
        && HotLoops.calls(report).stream().anyMatch(HotLoop.Call::isMath);
  }

  private static Proposal propose(Situation situation, HotLoop loop) {
    Steps steps = new Steps(loop, situation.cpu());
    Diagnosis diagnosis = diagnose(loop, steps);
    String summary =
        "The loop is scalar" + (diagnosis.cause.isEmpty() ? "" : ": " + diagnosis.cause);
    Proposal proposal = loop.propose(situation, "scalar-loop", "vectorization", summary);
    proposal.because(Evidence.Basis.INFERRED, "No instruction of the loop works on vectors");
    HotLoop.finding(loop.report(), Finding.Kind.CALL)
        .ifPresent(calls -> proposal.because(Evidence.Basis.INFERRED, calls.text()));
    if (loop.report().testimony().obstacle() instanceof Reason reason) {
      proposal.because(Evidence.Basis.RECORDED, "The compiler says \"" + reason.text() + "\"");
    }
    loop.qualify(proposal);
    // Advice that is left to the user's hands must rest on more than a guess at the loop's cost.
    boolean isSure = loop.share() != null || diagnosis.change.canBeTried();
    boolean isStrided = !StridedLoop.farStrided(loop.report()).isEmpty();
    if (loop.matters() && isSure && !isStrided && !loop.waitsForMemory()) {
      proposal.advising(diagnosis.change);
    }
    Experiment experiment = loop.experiment(ladder(steps), ScalarLoop::judge);
    return proposal.triedBy(loop.waitsForMemory() ? experiment.needingTiming() : experiment);
  }

  private static Diagnosis diagnose(HotLoop loop, Steps steps) {
    Change base = Change.of(steps.lacksVectorizer() ? steps.vectorizer() : null);
    LoopSyntax syntax = loop.syntax();
    Reason reason = loop.report().testimony().obstacle();
    Cause cause = reason == null ? Cause.OTHER : reason.cause();
    boolean hasSums = syntax != null && !syntax.sums().isEmpty() && loop.computes();
    if (loop.leavesEarly()) {
      return byHand(
          "it can end early",
          "test a block of elements without leaving, and search only the block that has a match");
    } else if (syntax != null && syntax.readsOtherElements() && cause != Cause.COST_MODEL) {
      return dependence();
    } else if (loop.arrays(Stream.Pattern.INDIRECT).stream().anyMatch(ArrayUse::writes)) {
      return new Diagnosis("two iterations may write the same element", Change.NONE);
    } else if (!loop.calls().isEmpty()) {
      return ofCalls(loop, steps, base.and(hasSums ? steps.reorderedSums() : null));
    } else if (syntax != null && syntax.seeksExtreme() && loop.computes()) {
      return new Diagnosis(
          "its minimum or maximum must allow for NaNs", needing(base, steps.finiteMath()));
    } else if (cause == Cause.REDUCTION_ORDER
        || (syntax == null && onlyReads(loop))
        || (hasSums && syntax != null && syntax.isIndependent())) {
      Step order = steps.reorderedSums();
      return new Diagnosis(
          "its floating-point sum may not be reordered",
          needing(base, order != null ? order : steps.associativeMath()));
    }
    return switch (cause) {
      case DEPENDENCE -> dependence();
      case ALIASING -> {
        Step promise =
            steps.restrict() instanceof Step all
                ? all.milder().stream().findFirst().orElse(all)
                : steps.independent();
        // A check at run time can't cover addresses that are loaded.
        boolean canCheck =
            !base.steps().isEmpty() && loop.arrays(Stream.Pattern.INDIRECT).isEmpty();
        yield new Diagnosis(cause.plainWords(), canCheck ? base : needing(base, promise));
      }
      case CONTROL_FLOW ->
          new Diagnosis(
              "it branches",
              syntax != null && syntax.isIndependent() && loop.computes()
                  ? needing(base, steps.instructions()).and(steps.noTraps())
                  : Change.NONE);
      case TRIP_COUNT ->
          loop.isShort() || !loop.walksArray()
              ? new Diagnosis(cause.plainWords(), Change.NONE)
              : byHand(
                  cause.plainWords(),
                  "count with a signed or 64-bit variable, up to a bound that is held in a local variable");
      case ACCESS_PATTERN ->
          loop.arrays(Stream.Pattern.INDIRECT).isEmpty()
              ? new Diagnosis(cause.plainWords(), Change.NONE)
              : byHand(
                  "it finds its elements through an index array",
                  "store the elements in the order in which the loop takes them");
      case CALL, REDUCTION_ORDER, COST_MODEL, OTHER -> {
        String said = reason == null ? "" : reason.text();
        if (isRegular(loop) && said.matches(".*(no vectype|not supported|no optab).*")) {
          yield new Diagnosis(
              "the oldest CPUs lack the instructions for it", needing(base, steps.instructions()));
        }
        yield isRegular(loop) && steps.lacksVectorizer()
            ? new Diagnosis(loop.unit().level() + " doesn't vectorize such a loop", base)
            : new Diagnosis(cause == Cause.OTHER ? "" : cause.plainWords(), Change.NONE);
      }
    };
  }

  private static Diagnosis ofCalls(HotLoop loop, Steps steps, Change base) {
    String names =
        loop.calls().stream()
            .map(HotLoop.Call::symbol)
            .distinct()
            .collect(Collectors.joining(", "));
    if (loop.calls().stream().allMatch(call -> call.is("sqrt"))) {
      return new Diagnosis(names + " may have to set errno", needing(base, steps.noErrno()));
    } else if (loop.calls().stream().allMatch(it -> it.is("floor|ceil|trunc|rint|nearbyint|fma"))) {
      return new Diagnosis(
          names + " has no instruction on the oldest CPUs",
          needing(base.and(steps.noTraps()), steps.instructions()));
    }
    String cause = "it calls " + names + " for one element at a time";
    if (loop.calls().stream().allMatch(call -> call.is("fmin|fmax"))) {
      return new Diagnosis(cause, needing(base, steps.finiteMath()));
    }
    return new Diagnosis(
        cause,
        steps.vectorLibrary() instanceof Step library
            ? base.and(steps.noErrno()).and(library)
            : needing(base, steps.fastMath()));
  }

  private static Diagnosis dependence() {
    return byHand(
        Cause.DEPENDENCE.plainWords(),
        "move the statements that don't need earlier iterations to a loop of their own, or make a"
            + " loop over independent problems the inner one");
  }

  private static Diagnosis byHand(String cause, String change) {
    String danger = "The loop has to be rewritten, and only you can tell that it stays right.";
    return new Diagnosis(cause, Change.of(Step.byHand(change, Risk.CORRECTNESS, danger)));
  }

  private static Change needing(Change base, @Nullable Step step) {
    return step == null ? Change.NONE : base.and(step);
  }

  /** Floating-point work that stores nothing must be summing. */
  private static boolean onlyReads(HotLoop loop) {
    return loop.computes()
        && isRegular(loop)
        && loop.anatomy().arrays().stream().noneMatch(ArrayUse::writes);
  }

  private static boolean isRegular(HotLoop loop) {
    return !loop.branches()
        && !loop.anatomy().arrays().isEmpty()
        && loop.arrays(Stream.Pattern.UNIT).size() == loop.anatomy().arrays().size()
        && (loop.syntax() == null ? loop.computes() : loop.syntax().isIndependent());
  }

  /** From the safest to the boldest. A trial drops the steps that one of them doesn't need. */
  private static List<Change> ladder(Steps steps) {
    Change level = Change.of(steps.vectorizer());
    Change cpu = level.and(steps.instructions());
    Change quiet = cpu.and(steps.noErrno()).and(steps.noTraps());
    Change bold = cpu.and(steps.fastMath()).and(steps.vectorLibrary());
    return List.of(
        level,
        cpu,
        quiet,
        quiet.and(steps.vectorLibrary()),
        quiet.and(steps.reorderedSums()),
        quiet.and(steps.restrict()),
        quiet.and(steps.independent()),
        quiet.and(steps.associativeMath()),
        bold,
        bold.and(steps.restrict()));
  }

  /** A short inner loop may be unrolled, so that the one around it takes the vectors. */
  private static Goal.@Nullable Gain judge(Specimen before, Specimen after) {
    for (int depth = 0; depth < after.nest().size(); depth++) {
      Report now = after.nest().get(depth);
      if (now != null && isVectorized(now) && !isVectorized(before.nest().get(depth))) {
        return new Goal.Gain(now, depth, Specimen.lanes(now));
      }
    }
    return null;
  }

  /** Neighbouring statements can give vector instructions too, so the compiler's word counts. */
  private static boolean isVectorized(@Nullable Report report) {
    return report != null
        && (report.testimony().exists()
            ? report.testimony().saysVectorized()
            : report.anatomy().verdict() == Anatomy.Verdict.VECTORIZED);
  }
}
