package dev.optweave.query.explain;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Detail;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Anatomy.Verdict;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.anatomy.Finding.Kind;
import dev.optweave.weave.anatomy.Width;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.remarks.Placed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the compiler recorded of one instance, set against what its code shows. */
public final class Testimony {
  /** Refusals to hoist or to vectorize single statements are too many to help. */
  private static final Set<Topic> MINOR = Set.of(Topic.HOISTING, Topic.SLP, Topic.OTHER);

  private static final List<Map.Entry<Detail, Kind>> NEST_KINDS =
      List.of(
          Map.entry(Detail.FISSION, Kind.FISSION),
          Map.entry(Detail.FUSION, Kind.FUSION),
          Map.entry(Detail.INTERCHANGE, Kind.INTERCHANGE),
          Map.entry(Detail.TILE_SIZE, Kind.TILING),
          Map.entry(Detail.UNROLL_AND_JAM, Kind.UNROLL_AND_JAM));

  private static final Pattern NO_BODY =
      Pattern.compile("body not available|definition is unavailable");

  private final Anatomy anatomy;
  private final boolean exists;

  /** Those about the loop's main copy, not about its remainder or fallback. */
  private final List<Placed> remarks;

  Testimony(CodeModule code, Anatomy anatomy) {
    this.anatomy = anatomy;
    exists = code.remarks().hasRecords(anatomy.function());
    remarks =
        code
            .remarks()
            .ofLoop(
                new MachineLoop.Instance(anatomy.function(), anatomy.scope(), anatomy.position()))
            .stream()
            .filter(it -> !it.remark().has(Detail.REMAINDER))
            .toList();
  }

  /** Compilers refuse to inline every library function and built-in, which tells nothing. */
  public static boolean isTelling(String refusal) {
    return !NO_BODY.matcher(refusal).find();
  }

  /** Whether there are records of the loop's unit at all. */
  public boolean exists() {
    return exists;
  }

  /** Those against vectorizing come first, and among them the most telling. */
  public List<Reason> reasons() {
    List<Reason> reasons = new ArrayList<>();
    for (Placed placed : remarks) {
      Remark remark = placed.remark();
      boolean isInOrder = remark.has(Detail.IN_ORDER_REDUCTION);
      Cause cause = isInOrder ? Cause.REDUCTION_ORDER : remark.cause();
      boolean isOverruled = remark.topic() == Topic.VECTORIZATION && isVectorized() && !isInOrder;
      if (cause != null && !MINOR.contains(remark.topic()) && !isOverruled) {
        reasons.add(new Reason(remark.topic(), cause, cause.plainWords(), remark.text()));
      }
    }
    return reasons.stream()
        .distinct()
        .sorted(Comparator.comparing(it -> it.topic() != Topic.VECTORIZATION))
        .toList();
  }

  /** The best reason why the loop isn't vectorized, or isn't wholly. */
  public @Nullable Reason obstacle() {
    return reasons().stream()
        .filter(it -> it.topic() == Topic.VECTORIZATION)
        .findFirst()
        .orElse(null);
  }

  /** Whether the compiler says that it vectorized this copy, and not just some statements. */
  public boolean saysVectorized() {
    return vectorization(Outcome.DONE) != null;
  }

  /** What it says that it did, in its words. These have no instructions. */
  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    for (Placed placed : remarks) {
      Remark remark = placed.remark();
      if (remark.outcome() == Outcome.DONE
          && isOfThisCopy(placed)
          && kind(remark) instanceof Kind kind) {
        findings.add(new Finding(kind, remark.text(), List.of()));
      }
    }
    if (anatomy.findings().stream().noneMatch(it -> it.kind() == Kind.TRIP_COUNT)) {
      long exact = detail(Detail.TRIP_COUNT);
      long estimate = detail(Detail.ESTIMATED_TRIP_COUNT);
      if (exact > 0 || estimate > 0) {
        String text =
            exact > 0
                ? exact + " iterations"
                : "The compiler estimates " + estimate + " iterations";
        findings.add(new Finding(Kind.TRIP_COUNT, text, List.of()));
      }
    }
    return findings.stream().distinct().toList();
  }

  public List<Disagreement> disagreements() {
    Remark done = vectorization(Outcome.DONE);
    if (!isVectorized()) {
      return done != null && anatomy.verdict() == Verdict.SCALAR
          ? List.of(new Disagreement(done.text(), "No machine loop of this copy works on vectors"))
          : List.of();
    }
    String seen = anatomy.findings().getFirst().text();
    if (done == null) {
      Remark refused = vectorization(Outcome.REFUSED);
      String how = "Vector code, so from intrinsics or from neighbouring statements";
      return refused == null ? List.of() : List.of(new Disagreement(refused.text(), how));
    }
    Width width = Objects.requireNonNull(anatomy.main()).width();
    boolean differs =
        differ(detail(Detail.VECTOR_BITS), width.bits())
            || differ(
                detail(Detail.LANES) * Math.max(1, detail(Detail.INTERLEAVE)), width.iterations());
    return differs ? List.of(new Disagreement(done.text(), seen)) : List.of();
  }

  private static boolean differ(long recorded, long seen) {
    return recorded > 0 && seen > 0 && recorded != seen;
  }

  private @Nullable Remark vectorization(Outcome outcome) {
    return remarks.stream()
        .filter(it -> isOfThisCopy(it) || outcome == Outcome.REFUSED)
        .map(Placed::remark)
        .filter(it -> it.topic() == Topic.VECTORIZATION && it.outcome() == outcome)
        .filter(
            it ->
                outcome != Outcome.DONE
                    || it.has(Detail.VECTOR_BITS)
                    || it.details().getOrDefault(Detail.LANES, 2L) > 1)
        .findFirst()
        .orElse(null);
  }

  /**
   * Where the record doesn't tell the copies apart, a vectorization belongs to one that shows it.
   */
  private boolean isOfThisCopy(Placed placed) {
    return placed.scope() >= 0 || placed.remark().topic() != Topic.VECTORIZATION || isVectorized();
  }

  private long detail(Detail detail) {
    return remarks.stream()
        .mapToLong(it -> it.remark().details().getOrDefault(detail, 0L))
        .max()
        .orElse(0);
  }

  private boolean isVectorized() {
    return anatomy.verdict() == Verdict.VECTORIZED;
  }

  private @Nullable Kind kind(Remark remark) {
    return switch (remark.topic()) {
      case VECTORIZATION -> remark.has(Detail.ALIAS_VERSIONED) ? Kind.ALIAS_CHECK : Kind.VECTORIZED;
      // Of a loop that is still there, what was fully unrolled is its remainder.
      case UNROLLING ->
          remark.has(Detail.FULLY_UNROLLED)
              ? anatomy.main() == null ? Kind.FULLY_UNROLLED : null
              : Kind.UNROLLED;
      case LOOP_NEST ->
          NEST_KINDS.stream()
              .filter(it -> remark.has(it.getKey()))
              .map(Map.Entry::getValue)
              .findFirst()
              .orElse(Kind.RESTRUCTURED);
      case IDIOM -> Kind.LIBRARY_CALL;
      case PREFETCHING -> Kind.PREFETCH;
      case PIPELINING -> Kind.PIPELINING;
      case PARALLELIZATION -> Kind.PARALLEL;
      case HOISTING, SLP, INLINING, OTHER -> null;
    };
  }
}
