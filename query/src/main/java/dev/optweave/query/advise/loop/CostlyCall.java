package dev.optweave.query.advise.loop;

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
import dev.optweave.weave.anatomy.Finding;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls in a hot inner loop that there is a known way around. */
public final class CostlyCall implements Rule {
  private record Remedy(String symbols, String summary, Step step) {}

  private static final List<Remedy> REMEDIES =
      List.of(
          new Remedy(
              "malloc|calloc|realloc|free|aligned_alloc|posix_memalign|_Z(n[wa]m|d[la]Pv).*",
              "The loop allocates memory in each iteration",
              Step.byHand(
                  "allocate once before the loop, and use that memory again", Risk.NONE, "")),
          new Remedy(
              "_gfortran_internal_(un)?pack",
              "The loop copies an array section for each call",
              Step.byHand(
                  "pass a contiguous section, or give the callee an assumed-shape argument",
                  Risk.NONE,
                  "")),
          new Remedy(
              "__(mul|div)[sd]c3",
              "Complex arithmetic in the loop checks for infinities through a call",
              Step.flags(
                  "-fcx-limited-range",
                  Risk.FLOATING_POINT,
                  "Results change where a part is infinite, NaN or near the end of the range.")),
          new Remedy(
              "strlen",
              "The loop measures a string in each iteration",
              Step.byHand("take the length once, before the loop", Risk.NONE, "")),
          new Remedy(
              "__tls_get_addr",
              "The loop looks up a thread-local variable through a call",
              Step.byHand("take its address once, before the loop", Risk.NONE, "")),
          new Remedy(
              "",
              "The loop calls through a pointer, which can't be inlined",
              Step.byHand(
                  "choose the callee outside the loop: by a template, a `final` class, or a loop in each callee",
                  Risk.NONE,
                  "")));

  @Override
  public List<Proposal> propose(Situation situation) {
    List<Proposal> all = new ArrayList<>();
    for (HotLoop loop : situation.loops()) {
      for (Remedy remedy : Unoptimized.holdsFor(loop.unit()) ? List.<Remedy>of() : REMEDIES) {
        List<HotLoop.Call> calls =
            loop.calls().stream().filter(it -> it.symbol().matches(remedy.symbols)).toList();
        if (!calls.isEmpty() && propose(situation, loop, remedy, calls) instanceof Proposal it) {
          all.add(it);
          break;
        }
      }
    }
    return all;
  }

  private static @Nullable Proposal propose(
      Situation situation, HotLoop loop, Remedy remedy, List<HotLoop.Call> calls) {
    Proposal proposal = loop.propose(situation, "call", "fewer-calls", remedy.summary);
    // The checks of complex arithmetic cost even though the call itself is rare.
    if (remedy.step.canBeTried()) {
      if (loop.share() == null && !loop.walksArray()) {
        return null;
      }
      proposal.triedBy(loop.experiment(List.of(Change.of(remedy.step)), goal(remedy)));
    } else if (situation.heat() instanceof Heat heat && heat.hasCallers()) {
      double share = calls.stream().mapToDouble(it -> heat.ofRow(loop.code(), it.row())).sum();
      if (share < Heat.WORTHWHILE || (remedy.symbols.isEmpty() && !hasSmallCallee(loop, heat))) {
        return null;
      }
      proposal
          .costing(share)
          .because(Evidence.Basis.MEASURED, "These calls take " + heat.words(share));
    } else if (loop.share() == null) {
      return null;
    }
    HotLoop.finding(loop.report(), Finding.Kind.CALL)
        .ifPresent(it -> proposal.because(Evidence.Basis.INFERRED, it.text()));
    return proposal.advising(Change.of(remedy.step));
  }

  /** Beside a callee that does much, the call itself is nothing. */
  private static boolean hasSmallCallee(HotLoop loop, Heat heat) {
    return heat.hotFunctions(loop.code()).stream()
        .anyMatch(it -> NotInlined.isSmall(it) && loop.code().calls().to(it).findAny().isEmpty());
  }

  private static Goal goal(Remedy remedy) {
    return (before, after) ->
        calls(before, remedy) && !calls(after, remedy) && after.loop() instanceof Report now
            ? new Goal.Gain(now, 0, "the call is gone")
            : null;
  }

  private static boolean calls(Specimen specimen, Remedy remedy) {
    return specimen.loop() instanceof Report report
        && HotLoops.calls(report).stream().anyMatch(it -> it.symbol().matches(remedy.symbols));
  }
}
