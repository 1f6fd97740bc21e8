package dev.optweave.query.explain;

import dev.optweave.binary.flow.Function;
import dev.optweave.binary.induction.Stream;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Dissection;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** All that is known of one instance of a source loop. */
public record Report(CodeModule code, Anatomy anatomy, Testimony testimony) {
  private static final Set<Finding.Kind> COSTLY_WORK =
      Set.of(Finding.Kind.VECTORIZED, Finding.Kind.DIVIDE, Finding.Kind.MULTIPLY_ADD);

  /**
   * Without a profile, the likeliest hot spots come first: the user's inner loops that compute on
   * arrays, the deepest before the others. Of the user's, the scalar ones can gain; of a library's,
   * they are the tails of the vector ones.
   */
  public static final Comparator<Report> BY_INTEREST =
      Comparator.comparing(Report::isSystemCode)
          .thenComparing(it -> !it.isInnerLoop())
          .thenComparing(it -> !it.isKernel())
          .thenComparing(Report::isInSystemHeader)
          .thenComparing(it -> !it.isInUsersFunction())
          .thenComparingInt(
              it -> it.anatomy.main() == null ? 0 : -it.anatomy.main().shape().loop().depth())
          .thenComparing(it -> it.isWhollyVectorized() != it.isInSystemHeader())
          .thenComparingInt(it -> -it.anatomy.arrays().size());

  public static List<Report> of(CodeModule code, Function function) {
    return Dissection.of(code, function).stream().map(it -> of(code, it)).toList();
  }

  public static Report of(CodeModule code, Anatomy anatomy) {
    return new Report(code, anatomy, new Testimony(code, anatomy));
  }

  /**
   * Whether it is noise from a system header, or code without lines beside code with them. The
   * loops in which a library such as Eigen computes are the program's real work, and no noise.
   */
  public boolean isSystemCode() {
    return anatomy.position().isKnown()
        ? isInSystemHeader() && !(isInnerLoop() && isKernel())
        : !code.binary().debugInfo().units().isEmpty();
  }

  /** The verdict in one sentence. */
  public String summary() {
    return switch (anatomy.verdict()) {
      case VECTORIZED -> headline() + (sumsInOrder() ? ", but its sum stays serial" : "");
      case UNROLLED, LIBRARY_CALL, FUSED -> headline();
      case SCALAR ->
          testimony.obstacle() instanceof Reason reason && reason.cause() != Cause.OTHER
              ? "Not vectorized: " + reason.meaning()
              : "Not vectorized";
      case IN_VECTOR_LOOP -> "Runs in the vector lanes of the loop around it";
      case OUTER -> "Outer loop";
      case NO_LOOP -> "No loop is left: it runs once at most, or its result is computed directly";
    };
  }

  private boolean isInSystemHeader() {
    return anatomy.position().isKnown() && code.sources().isSystemHeader(anatomy.position().file());
  }

  private boolean isInUsersFunction() {
    Position start = code.start(anatomy.function());
    return start.isKnown() && !code.sources().isSystemHeader(start.file());
  }

  private boolean isWhollyVectorized() {
    return anatomy.verdict() == Anatomy.Verdict.VECTORIZED && !sumsInOrder();
  }

  private boolean sumsInOrder() {
    return anatomy.findings().stream().anyMatch(it -> it.kind() == Finding.Kind.IN_ORDER_REDUCTION);
  }

  private String headline() {
    return anatomy.findings().getFirst().text();
  }

  private boolean isInnerLoop() {
    return anatomy.verdict() == Anatomy.Verdict.VECTORIZED
        || anatomy.verdict() == Anatomy.Verdict.SCALAR;
  }

  private boolean isKernel() {
    boolean walksArray =
        anatomy.arrays().stream()
            .anyMatch(
                it ->
                    it.pattern() == Stream.Pattern.UNIT || it.pattern() == Stream.Pattern.STRIDED);
    boolean computes =
        (anatomy.main() != null && anatomy.main().width().elementType() != null)
            || anatomy.findings().stream().anyMatch(it -> COSTLY_WORK.contains(it.kind()));
    return walksArray && computes;
  }
}
