package dev.optweave.query.advise.loop;

import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Evidence;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Rule;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Step;
import dev.optweave.query.advise.TargetCpu;
import dev.optweave.query.advise.Unit;
import dev.optweave.query.advise.trial.Goal;
import dev.optweave.query.advise.trial.Specimen;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Vector loops that use less than the CPU's width. A flag widens a whole unit's, so they are one.
 */
public final class NarrowVectors implements Rule {
  private static final int NAMED_LOOPS = 4;

  @Override
  public List<Proposal> propose(Situation situation) {
    Map<Unit, List<HotLoop>> byUnit = new LinkedHashMap<>();
    for (HotLoop loop : situation.loops()) {
      int bits = loop.main().width().bits();
      if (bits > 0
          && bits < situation.cpu().vectorBits()
          && loop.looksHot()
          && !loop.isShort()
          && !loop.waitsForMemory()
          && !SerialSum.holdsFor(loop.report())
          && StridedLoop.farStrided(loop.report()).isEmpty()
          && SlowPart.slowest(situation, loop) == null
          && !change(loop, situation.cpu()).steps().isEmpty()) {
        byUnit.computeIfAbsent(loop.unit(), _ -> new ArrayList<>()).add(loop);
      }
    }
    return byUnit.values().stream().map(loops -> propose(situation, loops)).toList();
  }

  private static Proposal propose(Situation situation, List<HotLoop> loops) {
    HotLoop first = loops.getFirst();
    TargetCpu cpu = situation.cpu();
    String summary =
        "The loop uses %d-bit vectors, and the CPU has %d"
            .formatted(first.main().width().bits(), cpu.vectorBits());
    Change change = change(first, cpu);
    Proposal proposal =
        first
            .propose(situation, "narrow-vectors", "wider-vectors", summary)
            .because(Evidence.Basis.INFERRED, first.report().summary())
            .because(cpu.basis(), "The CPU is " + cpu.description())
            .advising(change)
            .triedBy(first.experiment(List.of(change), NarrowVectors::judge));
    first.qualify(proposal);
    if (loops.size() > 1) {
      String others =
          loops.stream()
              .skip(1)
              .limit(NAMED_LOOPS)
              .map(it -> it.site().brief())
              .collect(Collectors.joining(", "));
      int more = loops.size() - 1 - NAMED_LOOPS;
      proposal.because(
          Evidence.Basis.INFERRED,
          "The same flags reach other narrow loops: "
              + others
              + (more > 0 ? " and " + more + " more" : ""));
    }
    double share =
        loops.stream().map(HotLoop::share).filter(Objects::nonNull).reduce(0.0, Double::sum);
    return proposal.costing(first.share() == null ? null : share);
  }

  /** Tuned for Intel's CPUs, compilers keep to 256 bits unless they are told otherwise. */
  private static Change change(HotLoop loop, TargetCpu cpu) {
    boolean mayPrefer =
        cpu.vectorBits() == 512 && loop.unit().last("-mprefer-vector-width=.*").isEmpty();
    return Change.of(
        new Steps(loop, cpu).instructions(),
        mayPrefer
            ? Step.flags(
                "-mprefer-vector-width=512",
                Risk.NONE,
                "Some CPUs lower their clock for 512-bit vectors, so time the result.")
            : null);
  }

  private static Goal.@Nullable Gain judge(Specimen before, Specimen after) {
    return after.loop() instanceof Report now && bits(now) > bits(before.loop())
        ? new Goal.Gain(now, 0, Specimen.lanes(now))
        : null;
  }

  private static int bits(@Nullable Report report) {
    return report != null && report.anatomy().main() instanceof Anatomy.Part it
        ? it.width().bits()
        : 0;
  }
}
