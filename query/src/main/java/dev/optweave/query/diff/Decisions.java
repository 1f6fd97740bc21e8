package dev.optweave.query.diff;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.Lazy;
import dev.optweave.query.explain.Report;
import dev.optweave.query.explain.Testimony;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Anatomy.Verdict;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.anatomy.Width;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.LoopCopy;
import dev.optweave.weave.loops.MachineLoop;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a compiler made of one copy of a loop, as far as its code shows. */
final class Decisions {
  final Comparison comparison;
  final boolean isOld;
  final Anatomy anatomy;
  private final LoopCopy copy;
  private final Lazy<Testimony> testimony;

  Decisions(Comparison comparison, LoopCopy copy, boolean isOld) {
    this.comparison = comparison;
    this.copy = copy;
    this.isOld = isOld;
    anatomy = copy.anatomy();
    testimony = new Lazy<>(() -> Report.of(comparison.side(isOld), anatomy).testimony());
  }

  Width width() {
    return anatomy.main() == null ? new Width(0, 0, 0, null) : anatomy.main().width();
  }

  boolean isLoop() {
    return anatomy.main() != null;
  }

  boolean isInnerLoop() {
    return anatomy.main() != null
        && anatomy.function().loops().isInnermost(anatomy.main().shape().loop().index());
  }

  boolean isVectorLoop() {
    return anatomy.verdict() == Verdict.VECTORIZED;
  }

  /** Also if it was unrolled whole, into vector code. */
  boolean usesVectors() {
    RowDecoder decoder = comparison.side(isOld).binary().decoder();
    return isVectorLoop()
        || (finding(Finding.Kind.FULLY_UNROLLED) instanceof Finding unrolled
            && unrolled.rows().stream().allMatch(row -> decoder.at(row).operation().packed()));
  }

  /** Whether it does its own work without vectors, and not in a library or another loop. */
  boolean isScalar() {
    return switch (anatomy.verdict()) {
      case SCALAR -> true;
      case OUTER -> !holdsVectorLoop();
      case UNROLLED -> !usesVectors();
      case VECTORIZED, IN_VECTOR_LOOP, LIBRARY_CALL, FUSED, NO_LOOP -> false;
    };
  }

  /**
   * Whether a trip of its main machine loop does the same share of the nest's work as another's.
   */
  boolean iteratesLike(Decisions other) {
    return Stream.of(Finding.Kind.UNROLL_AND_JAM, Finding.Kind.FUSION, Finding.Kind.FISSION)
        .allMatch(kind -> (finding(kind) == null) == (other.finding(kind) == null));
  }

  private boolean holdsVectorLoop() {
    List<MachineLoop> loops = comparison.side(isOld).loops(anatomy.function());
    return copy.machineLoops().stream()
        .flatMap(
            it ->
                loops
                    .subList(it.index(), anatomy.function().loops().subtreeEnd(it.index()))
                    .stream())
        .anyMatch(MachineLoop::isVectorized);
  }

  @Nullable Finding finding(Finding.Kind kind) {
    return anatomy.findings().stream().filter(it -> it.kind() == kind).findFirst().orElse(null);
  }

  /** The instructions of the main machine loop that show a finding. */
  int count(Finding.Kind kind) {
    return finding(kind) instanceof Finding finding ? finding.rows().size() : 0;
  }

  /** In its own blocks, or with those of the loops inside it. */
  CallSites calls(boolean withInner) {
    Function function = anatomy.function();
    IntStream rows =
        copy.machineLoops().stream()
            .flatMapToInt(
                loop ->
                    loop.rows().filter(row -> withInner || function.loopOf(row) == loop.index()));
    return new CallSites(comparison, isOld).add(function, anatomy.scope(), rows);
  }

  /** Such as "256-bit vectors of 4 × float64". */
  String vectors() {
    Width width = width();
    if (!isVectorLoop()) {
      return "fully unrolled vector code";
    }
    String elements =
        width.elementType() == null
            ? ""
            : " of " + (width.lanes() > 0 ? width.lanes() + " × " : "") + width.elementType();
    return (width.bits() < 0 ? "scalable" : width.bits() + "-bit")
        + " vectors"
        + elements
        + (finding(Finding.Kind.IN_ORDER_REDUCTION) == null ? "" : " with a serial sum");
  }

  String state() {
    int factor = width().factor();
    return switch (anatomy.verdict()) {
      case VECTORIZED -> vectors() + (factor > 1 ? ", interleaved " + factor + " times" : "");
      case SCALAR -> factor > 1 ? "scalar, unrolled " + factor + " times" : "scalar";
      case UNROLLED -> usesVectors() ? vectors() : "fully unrolled";
      case IN_VECTOR_LOOP -> "in the vector lanes of the loop around it";
      case OUTER -> "outer loop";
      case LIBRARY_CALL, FUSED -> told(anatomy.findings().getFirst());
      case NO_LOOP -> "no loop left";
    };
  }

  /** A finding's text for the middle of a sentence. */
  static String told(Finding finding) {
    return finding.text().substring(0, 1).toLowerCase(Locale.ROOT) + finding.text().substring(1);
  }

  Detail.@Nullable Quote refusal(Topic topic) {
    return testimony.get().reasons().stream()
        .filter(it -> it.topic() == topic)
        .findFirst()
        .map(
            it ->
                new Detail.Quote(
                    Detail.Side.of(isOld),
                    it.text(),
                    it.cause() == Cause.OTHER ? null : it.meaning()))
        .orElse(null);
  }

  boolean hasRecords() {
    return testimony.get().exists();
  }

  /** What the compiler said that it did. */
  Detail.@Nullable Quote claim(Finding.Kind kind) {
    return testimony.get().findings().stream()
        .filter(it -> it.kind() == kind)
        .findFirst()
        .map(it -> new Detail.Quote(Detail.Side.of(isOld), it.text(), null))
        .orElse(null);
  }
}
