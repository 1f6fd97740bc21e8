package dev.optweave.query.advise.loop;

import dev.optweave.binary.elf.Machine;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Evidence;
import dev.optweave.query.advise.Heat;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Rule;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Step;
import dev.optweave.query.advise.trial.Goal;
import dev.optweave.query.advise.trial.Specimen;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Anatomy.Role;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.anatomy.Width;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A vectorized loop whose time goes to its remainder, or to the copy that runs in its place. */
public final class SlowPart implements Rule {
  /** Some of a loop's machine loops, with their share of the whole cost. */
  record Part(Role role, double share) {}

  private static final double MUCH = 0.4;

  @Override
  public List<Proposal> propose(Situation situation) {
    List<Proposal> all = new ArrayList<>();
    for (HotLoop loop : situation.loops()) {
      if (situation.heat() instanceof Heat heat && slowest(situation, loop) instanceof Part part) {
        Steps steps = new Steps(loop, situation.cpu());
        boolean isRemainder = part.role == Role.SCALAR_REMAINDER;
        Proposal proposal =
            isRemainder ? remainder(situation, steps) : fallback(situation, steps, part);
        String what = isRemainder ? "The code before and after the vector body" : "The scalar copy";
        all.add(
            proposal
                .costing(part.share)
                .because(Evidence.Basis.MEASURED, what + " takes " + heat.words(part.share)));
      }
    }
    return all;
  }

  /** Prologues and vector epilogues count as remainders. */
  static @Nullable Part slowest(Situation situation, HotLoop loop) {
    if (!loop.isVectorized() || !(situation.heat() instanceof Heat heat)) {
      return null;
    }
    Map<Role, Double> shares = new TreeMap<>();
    shares.put(Role.SCALAR_REMAINDER, heat.outsideLoops(loop.code(), loop.anatomy()));
    for (Anatomy.Part part : loop.anatomy().parts()) {
      Role role =
          switch (part.role()) {
            case VECTOR_EPILOGUE, PEELED_PROLOGUE -> Role.SCALAR_REMAINDER;
            default -> part.role();
          };
      shares.merge(role, heat.of(loop.code(), part.shape().loop()), Double::sum);
    }
    double whole = shares.values().stream().mapToDouble(it -> it).sum();
    return shares.entrySet().stream()
        .filter(it -> it.getKey() != Role.VECTOR_BODY && it.getKey() != Role.SCALAR_BODY)
        .filter(it -> it.getValue() >= Math.max(Heat.WORTHWHILE, MUCH * whole))
        .max(Map.Entry.comparingByValue())
        .map(it -> new Part(it.getKey(), it.getValue()))
        .orElse(null);
  }

  private static Proposal remainder(Situation situation, Steps steps) {
    HotLoop loop = steps.loop();
    Width width = loop.main().width();
    String slower = "Long runs of the loop may get slower.";
    Step narrower =
        width.factor() > 1 && loop.unit().isClang()
            ? steps.directive("#pragma clang loop interleave_count(1)", "", Risk.NONE, slower)
            : width.bits() > 128 && loop.code().binary().elf().machine() == Machine.X86_64
                ? Step.flags("-mprefer-vector-width=" + width.bits() / 2, Risk.NONE, slower)
                : null;
    String longer =
        "make the loop longer: merge it with the one around it, or pad its arrays to a multiple of "
            + width.iterations();
    Change change = Change.of(narrower != null ? narrower : Step.byHand(longer, Risk.NONE, ""));
    // clang's remainder also runs all iterations when its check for overlap fails.
    boolean mayOverlap = HotLoop.finding(loop.report(), Finding.Kind.ALIAS_CHECK).isPresent();
    return loop.propose(
            situation,
            "remainder",
            "shorter-remainder",
            "The loop is too short for its vector body"
                + (mayOverlap ? ", or its arrays overlap" : ""))
        .because(
            Evidence.Basis.INFERRED,
            "The vector body needs %d iterations for each trip".formatted(width.iterations()))
        .advising(change)
        .triedBy(narrower == null ? null : loop.experiment(List.of(change), SlowPart::isNarrower));
  }

  private static Proposal fallback(Situation situation, Steps steps, Part part) {
    HotLoop loop = steps.loop();
    Optional<Finding> check = HotLoop.finding(loop.report(), Finding.Kind.ALIAS_CHECK);
    boolean overlaps = part.role == Role.ALIAS_FALLBACK;
    String summary =
        overlaps
            ? "The vector loop is passed over, as its arrays overlap or are too short"
            : "The vector loop is passed over for a scalar copy";
    Proposal proposal = loop.propose(situation, "fallback", "no-fallback", summary);
    check.ifPresent(it -> proposal.because(Evidence.Basis.INFERRED, it.text()));
    // The check has just found an overlap, so promising that there is none would be wrong.
    String change =
        overlaps
            ? "have the callers pass arrays that are apart, or give the case in place a loop of its own"
            : "give the loop longer runs and unit strides; in Fortran, declare its arrays `contiguous`";
    return proposal.advising(Change.of(Step.byHand(change, Risk.NONE, "")));
  }

  private static Goal.@Nullable Gain isNarrower(Specimen before, Specimen after) {
    return before.loop() instanceof Report old
            && old.anatomy().main() instanceof Anatomy.Part wide
            && after.loop() instanceof Report now
            && now.anatomy().main() instanceof Anatomy.Part part
            && part.width().bits() != 0
            && part.width().iterations() < wide.width().iterations()
        ? new Goal.Gain(
            null,
            0,
            "the vector body now needs %d iterations, not %d"
                .formatted(part.width().iterations(), wide.width().iterations()))
        : null;
  }
}
