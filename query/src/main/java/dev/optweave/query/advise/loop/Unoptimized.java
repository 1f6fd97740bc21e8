package dev.optweave.query.advise.loop;

import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Evidence;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Rule;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Step;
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
import org.jspecify.annotations.Nullable;

/** A unit with loops that was compiled without optimization. Other advice on it has to wait. */
public final class Unoptimized implements Rule {
  @Override
  public List<Proposal> propose(Situation situation) {
    Map<Unit, List<HotLoop>> byUnit = new LinkedHashMap<>();
    situation.loops().stream()
        .filter(loop -> holdsFor(loop.unit()))
        .forEach(loop -> byUnit.computeIfAbsent(loop.unit(), _ -> new ArrayList<>()).add(loop));
    return byUnit.values().stream().map(loops -> propose(situation, loops)).toList();
  }

  static boolean holdsFor(Unit unit) {
    return unit.level().matches("-O[0g]");
  }

  private static Proposal propose(Situation situation, List<HotLoop> loops) {
    HotLoop first = loops.getFirst();
    Unit unit = first.unit();
    Change change = Change.of(Step.flags("-O2", Risk.NONE, "A debugger shows less."));
    double share =
        loops.stream().map(HotLoop::share).filter(Objects::nonNull).reduce(0.0, Double::sum);
    String given = unit.last("-O.*");
    return first
        .propose(situation, "unoptimized", "optimization", unit.briefName() + " isn't optimized")
        .costing(first.share() == null ? null : Math.min(1, share))
        .ranked(-1)
        .because(
            Evidence.Basis.RECORDED,
            "Its command has " + (given.isEmpty() ? "no -O option" : given))
        .advising(change)
        .triedBy(first.experiment(List.of(change), Unoptimized::judge));
  }

  private static Goal.@Nullable Gain judge(Specimen before, Specimen after) {
    double was = instructions(before.loop());
    double is = instructions(after.loop());
    if (is >= was) {
      return null;
    }
    String text = "now %.1f instructions an element, not %.1f".formatted(is, was);
    return new Goal.Gain(after.loop(), 0, is == 0 ? "no loop is left" : text);
  }

  private static double instructions(@Nullable Report report) {
    return report != null && report.anatomy().main() instanceof Anatomy.Part it
        ? it.shape().loop().instructions() / (double) Math.max(1, it.width().iterations())
        : 0;
  }
}
