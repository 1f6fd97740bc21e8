package dev.optweave.query.advise.loop;

import dev.optweave.binary.induction.Stream;
import dev.optweave.capture.trial.Edit;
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
import dev.optweave.weave.anatomy.ArrayUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An inner loop that uses little of each cache line that it loads. */
public final class StridedLoop implements Rule {
  private static final int CACHE_LINE_BYTES = 64;

  @Override
  public List<Proposal> propose(Situation situation) {
    List<Proposal> all = new ArrayList<>();
    for (HotLoop loop : situation.loops()) {
      List<ArrayUse> strided = farStrided(loop.report());
      if (strided.isEmpty()
          || !loop.matters()
          || loop.isShort()
          || Unoptimized.holdsFor(loop.unit())) {
        continue;
      }
      Change change = change(loop, strided);
      Proposal proposal =
          loop.propose(situation, "strided", "locality", "The inner loop jumps through memory");
      strided.stream()
          .map(StridedLoop::describe)
          .distinct()
          .forEach(text -> proposal.because(Evidence.Basis.INFERRED, text));
      if (change.canBeTried()) {
        // gcc swaps loops itself where it can prove that right.
        Step proven = Step.flags("-floop-interchange", Risk.NONE, "");
        List<Change> changes =
            loop.unit().isGcc() && loop.unit().level().equals("-O2")
                ? List.of(Change.of(proven), change)
                : List.of(change);
        proposal.triedBy(loop.experiment(changes, StridedLoop::judge));
      }
      if (!change.steps().isEmpty()) {
        all.add(proposal.advising(change));
      }
    }
    return all;
  }

  /** A stride that is known only at run time is mostly the length of a row. */
  static List<ArrayUse> farStrided(Report report) {
    return report.anatomy().arrays().stream()
        .filter(it -> it.pattern() == Stream.Pattern.STRIDED && (it.reads() || it.writes()))
        .filter(it -> it.strideBytes() == 0 || Math.abs(it.strideBytes()) >= CACHE_LINE_BYTES)
        .toList();
  }

  private static Change change(HotLoop loop, List<ArrayUse> strided) {
    LoopSyntax inner = loop.syntax();
    int now = inner != null && inner.counter() instanceof String it ? inner.stridedBy(it) : 0;
    if (inner == null || now == 0) {
      boolean isOfRecords = strided.stream().allMatch(it -> it.strideBytes() != 0);
      String text =
          isOfRecords
              ? "keep the fields that the loop uses in arrays of their own"
              : "lay the data out, or order the loops, so that the inner one takes neighbouring elements";
      return loop.share() == null ? Change.NONE : Change.of(Step.byHand(text, Risk.NONE, ""));
    }
    boolean transposes = false;
    for (LoopSyntax outer = inner.parent(); outer != null; outer = outer.parent()) {
      if (outer.counter() instanceof String counter && inner.mentions(counter)) {
        if (inner.stridedBy(counter) < now) {
          return Change.of(interchange(inner, outer, counter));
        }
        transposes |= inner.isFastestIn(counter);
      }
    }
    String tiles = "work through the nest in tiles that fit the cache, such as 32 by 32 elements";
    return transposes ? Change.of(Step.byHand(tiles, Risk.NONE, "")) : Change.NONE;
  }

  private static Step interchange(LoopSyntax inner, LoopSyntax outer, String counter) {
    Edit edit = Edits.interchange(inner, outer);
    String first = edit == null ? "move what stands between the loops out of the way, and " : "";
    return Step.edit(
        first + "make the loop over %s (line %d) the inner one".formatted(counter, outer.line()),
        edit,
        Risk.CORRECTNESS,
        "Iterations run in another order, which is wrong if arrays overlap or the order matters."
            + (inner.sums().isEmpty() ? "" : " " + Steps.ROUNDING));
  }

  private static String describe(ArrayUse use) {
    return "Each iteration moves %s through %s"
        .formatted(
            use.strideBytes() == 0
                ? "by a stride that is set at run time"
                : Math.abs(use.strideBytes()) + " bytes",
            Objects.requireNonNullElse(use.name(), "an array"));
  }

  private static Goal.@Nullable Gain judge(Specimen before, Specimen after) {
    int old = before.loop() instanceof Report it ? farStrided(it).size() : 0;
    for (Report now : after.nest()) {
      if (now != null && HotLoops.isInner(now)) {
        int left = farStrided(now).size();
        String text =
            left == 0
                ? "the inner loop now takes neighbouring elements"
                : "the inner loop now has %d strided accesses, not %d".formatted(left, old);
        // The estimate assumes cache hits, and so says nothing of this gain.
        return left < old ? new Goal.Gain(null, 0, text) : null;
      }
    }
    return null;
  }
}
