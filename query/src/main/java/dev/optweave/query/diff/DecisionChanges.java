package dev.optweave.query.diff;

import dev.optweave.compiler.remarks.Topic;
import dev.optweave.weave.anatomy.Anatomy.Verdict;
import dev.optweave.weave.anatomy.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Sets the decisions on two copies of a loop against each other. */
final class DecisionChanges {
  /** A transformation that a copy has or hasn't. */
  private record Toggle(Finding.Kind kind, Topic topic, Change lost, Change gained) {}

  private static final List<Toggle> TOGGLES =
      List.of(
          new Toggle(
              Finding.Kind.PARALLEL,
              Topic.PARALLELIZATION,
              Change.PARALLELIZATION_LOST,
              Change.PARALLELIZATION_GAINED),
          new Toggle(
              Finding.Kind.FUSION, Topic.LOOP_NEST, Change.FUSION_LOST, Change.FUSION_GAINED),
          new Toggle(
              Finding.Kind.FISSION, Topic.LOOP_NEST, Change.FISSION_LOST, Change.FISSION_GAINED),
          new Toggle(
              Finding.Kind.INTERCHANGE,
              Topic.LOOP_NEST,
              Change.INTERCHANGE_LOST,
              Change.INTERCHANGE_GAINED),
          new Toggle(
              Finding.Kind.TILING, Topic.LOOP_NEST, Change.TILING_LOST, Change.TILING_GAINED),
          new Toggle(
              Finding.Kind.UNROLL_AND_JAM,
              Topic.LOOP_NEST,
              Change.UNROLL_AND_JAM_LOST,
              Change.UNROLL_AND_JAM_GAINED),
          new Toggle(
              Finding.Kind.LIBRARY_CALL,
              Topic.IDIOM,
              Change.LIBRARY_CALL_LOST,
              Change.LIBRARY_CALL_GAINED));

  private final Decisions old;
  private final Decisions now;
  private final List<Detail> details = new ArrayList<>();

  private DecisionChanges(Decisions old, Decisions now) {
    this.old = old;
    this.now = now;
  }

  static List<Detail> of(Decisions old, Decisions now) {
    DecisionChanges changes = new DecisionChanges(old, now);
    if (old.anatomy.verdict() != Verdict.NO_LOOP && now.anatomy.verdict() != Verdict.NO_LOOP) {
      changes.addVectorization();
      TOGGLES.forEach(changes::addToggle);
      changes.addUnrolling();
    }
    if (old.isLoop() && now.isLoop()) {
      changes.addBody();
    }
    return changes.details;
  }

  private void addVectorization() {
    if (old.usesVectors() && now.isScalar() && (old.isLoop() || now.isLoop())) {
      String text = "was " + old.vectors() + ", now " + scalar(now);
      add(
          Change.VECTORIZATION_LOST,
          text,
          why(now, old, Topic.VECTORIZATION, Finding.Kind.VECTORIZED));
    } else if (old.isScalar() && now.usesVectors() && (old.isLoop() || now.isLoop())) {
      String text = "was " + scalar(old) + ", now " + now.vectors();
      add(
          Change.VECTORIZATION_GAINED,
          text,
          why(old, now, Topic.VECTORIZATION, Finding.Kind.VECTORIZED));
    } else if (old.isVectorLoop() && now.isVectorLoop()) {
      int before = old.width().bits();
      int after = now.width().bits();
      if (before > 0 && after > 0 && before != after) {
        Change change =
            after < before ? Change.VECTORIZATION_NARROWED : Change.VECTORIZATION_WIDENED;
        add(
            change,
            "was " + old.vectors() + ", now " + now.vectors(),
            now.claim(Finding.Kind.VECTORIZED));
      }
      if (differ(Finding.Kind.IN_ORDER_REDUCTION)) {
        boolean isSerial = now.finding(Finding.Kind.IN_ORDER_REDUCTION) != null;
        add(
            isSerial ? Change.VECTOR_REDUCTION_LOST : Change.VECTOR_REDUCTION_GAINED,
            (isSerial ? now : old).refusal(Topic.VECTORIZATION));
      }
      if (differ(Finding.Kind.ALIAS_CHECK)) {
        boolean checks = now.finding(Finding.Kind.ALIAS_CHECK) != null;
        add(
            checks ? Change.ALIAS_CHECK_ADDED : Change.ALIAS_CHECK_REMOVED,
            (checks ? now : old).claim(Finding.Kind.ALIAS_CHECK));
      }
    }
  }

  private static String scalar(Decisions loop) {
    return loop.anatomy.verdict() == Verdict.OUTER ? "an outer loop" : loop.state();
  }

  private void addToggle(Toggle toggle) {
    if (differ(toggle.kind)) {
      boolean isLost = now.finding(toggle.kind) == null;
      Decisions with = isLost ? old : now;
      String told = Decisions.told(Objects.requireNonNull(with.finding(toggle.kind)));
      add(
          isLost ? toggle.lost : toggle.gained,
          (isLost ? "before: " : "now: ") + told,
          why(isLost ? now : old, with, toggle.topic, toggle.kind));
    } else if (toggle.topic == Topic.LOOP_NEST
        && old.finding(toggle.kind) == null
        && old.hasRecords()
        && now.hasRecords()) {
      // A rearranged nest often has the lines of the wrong loops, and then only the record tells.
      Detail.Quote before = old.claim(toggle.kind);
      Detail.Quote after = now.claim(toggle.kind);
      if ((before == null) != (after == null)) {
        add(after == null ? toggle.lost : toggle.gained, after == null ? before : after);
      }
    }
  }

  private void addUnrolling() {
    int before = unrolling(old);
    int after = unrolling(now);
    boolean isComparable =
        old.isVectorLoop() == now.isVectorLoop() || !old.isLoop() || !now.isLoop();
    if (isComparable && before > 0 && after > 0 && before != after) {
      Decisions more = after < before ? old : now;
      Finding.Kind kind = more.isLoop() ? Finding.Kind.UNROLLED : Finding.Kind.FULLY_UNROLLED;
      add(
          after < before ? Change.UNROLLING_DECREASED : Change.UNROLLING_INCREASED,
          "was " + unrolled(old, now) + ", now " + unrolled(now, old),
          why(after < before ? now : old, more, Topic.UNROLLING, kind));
    }
  }

  /** 0 where it is unknown. */
  private static int unrolling(Decisions loop) {
    return loop.anatomy.verdict() == Verdict.UNROLLED ? Integer.MAX_VALUE : loop.width().factor();
  }

  private static String unrolled(Decisions loop, Decisions other) {
    String how = loop.isVectorLoop() ? "interleaved" : "unrolled";
    return !loop.isLoop()
        ? "fully unrolled"
        : unrolling(loop) == 1
            ? (other.isLoop() ? "not " + how : "a loop")
            : how + " " + unrolling(loop) + " times";
  }

  private void addBody() {
    CallSites before = old.calls(false);
    CallSites after = now.calls(false);
    CallSites allBefore = old.calls(true);
    CallSites allAfter = now.calls(true);
    List<CallSites.Call> lost = after.inlinedBy(allBefore);
    List<CallSites.Call> gained = before.inlinedBy(allAfter);
    if (!lost.isEmpty()) {
      details.add(after.inlining(lost));
    }
    if (!gained.isEmpty()) {
      details.add(before.inlining(gained));
    }
    // What a callee calls comes and goes with its inlining.
    if (gained.isEmpty()) {
      addCalls(Change.CALLS_ADDED, "now calls", after.unknownTo(allBefore));
    }
    if (lost.isEmpty()) {
      addCalls(Change.CALLS_REMOVED, "no longer calls", before.unknownTo(allAfter));
    }
    if (old.isInnerLoop() && now.isInnerLoop() && old.iteratesLike(now)) {
      // Around a call, a few values always wait on the stack.
      int least = before.isEmpty() && after.isEmpty() ? 1 : 4;
      addCount(
          Finding.Kind.SPILL, least, Change.SPILLS_ADDED, Change.SPILLS_REMOVED, "stack accesses");
      addCount(
          Finding.Kind.DIVIDE,
          1,
          Change.DIVIDES_ADDED,
          Change.DIVIDES_REMOVED,
          "divisions or square roots");
    }
  }

  private void addCalls(Change change, String lead, List<CallSites.Call> calls) {
    if (!calls.isEmpty() && !differ(Finding.Kind.LIBRARY_CALL)) {
      details.add(Detail.ofCallees(change, lead, CallSites.names(calls), null));
    }
  }

  /** It must change both in the body and for each iteration, or unrolling would account for it. */
  private void addCount(Finding.Kind kind, int least, Change more, Change fewer, String noun) {
    int before = old.count(kind);
    int after = now.count(kind);
    double eachBefore = before / (double) Math.max(1, old.width().iterations());
    double eachAfter = after / (double) Math.max(1, now.width().iterations());
    String text = "%d to %d %s in the body".formatted(before, after, noun);
    if (after >= before + least && eachAfter > 1.25 * eachBefore) {
      add(more, text, null);
    } else if (before >= after + least && eachBefore > 1.25 * eachAfter) {
      add(fewer, text, null);
    }
  }

  private boolean differ(Finding.Kind kind) {
    return (old.finding(kind) == null) != (now.finding(kind) == null);
  }

  /** Why one build didn't, or failing that what the other says that it did. */
  private static Detail.@Nullable Quote why(
      Decisions without, Decisions with, Topic topic, Finding.Kind kind) {
    return without.refusal(topic) instanceof Detail.Quote refusal ? refusal : with.claim(kind);
  }

  private void add(Change change, Detail.@Nullable Quote remark) {
    add(
        change,
        change.meaning().substring(0, 1).toLowerCase(Locale.ROOT) + change.meaning().substring(1),
        remark);
  }

  private void add(Change change, String text, Detail.@Nullable Quote remark) {
    details.add(Detail.of(change, text, remark));
  }
}
