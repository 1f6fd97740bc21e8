package dev.optweave.query.report;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.query.explain.Reason;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What the compiler did, in a word or two.
 *
 * @param detail the same in full, for hovering
 */
public record Badge(Kind kind, String text, String detail) {
  private static final int MOST_DETAILS = 4;

  public enum Kind {
    VECTORIZED,
    PARTLY_VECTORIZED,
    NOT_VECTORIZED,
    UNROLLED,
    LIBRARY_CALL,
    FUSED,
    PARALLEL,
    INLINED,
    NOT_INLINED
  }

  /** The verdict on one instance. A plain outer loop has none. */
  public static @Nullable Badge of(Report report) {
    Anatomy anatomy = report.anatomy();
    String summary = report.summary();
    return switch (anatomy.verdict()) {
      case VECTORIZED -> {
        int bits = anatomy.main() == null ? 0 : anatomy.main().width().bits();
        String width = "vec " + (bits < 0 ? "SVE" : bits);
        yield finding(List.of(report), Finding.Kind.IN_ORDER_REDUCTION).isPresent()
            ? new Badge(Kind.PARTLY_VECTORIZED, "serial sum", summary)
            : new Badge(Kind.VECTORIZED, width, summary);
      }
      case SCALAR ->
          new Badge(
              Kind.NOT_VECTORIZED,
              report.testimony().obstacle() instanceof Reason reason
                  ? word(reason.cause())
                  : "scalar",
              summary);
      case IN_VECTOR_LOOP -> new Badge(Kind.VECTORIZED, "vec outer", summary);
      case UNROLLED -> new Badge(Kind.UNROLLED, "unrolled", summary);
      case LIBRARY_CALL ->
          new Badge(Kind.LIBRARY_CALL, summary.replaceFirst(".*\\b(mem[a-z]+).*", "$1"), summary);
      case FUSED -> new Badge(Kind.FUSED, "fused", summary);
      case OUTER, NO_LOOP -> null;
    };
  }

  /** For the instances of the loops that start on one line, the most telling first. */
  static List<Badge> ofLine(List<Report> reports) {
    List<Badge> verdicts = new ArrayList<>();
    for (Report report : reports) {
      if (of(report) instanceof Badge verdict) {
        verdicts.add(verdict);
      }
    }
    List<Badge> badges = new ArrayList<>();
    long vectorized =
        verdicts.stream()
            .filter(it -> it.kind == Kind.VECTORIZED || it.kind == Kind.PARTLY_VECTORIZED)
            .count();
    long scalar = verdicts.stream().filter(it -> it.kind == Kind.NOT_VECTORIZED).count();
    String details = lines(verdicts.stream().map(Badge::detail).toList());
    if (vectorized > 0 && scalar > 0) {
      long copies = vectorized + scalar;
      String detail = "Vectorized in %d of %d copies:\n%s".formatted(vectorized, copies, details);
      badges.add(new Badge(Kind.PARTLY_VECTORIZED, "vec " + vectorized + "/" + copies, detail));
    } else if (!verdicts.isEmpty()) {
      badges.add(new Badge(verdicts.getFirst().kind, verdicts.getFirst().text, details));
    }
    finding(reports, Finding.Kind.PARALLEL)
        .ifPresent(it -> badges.add(new Badge(Kind.PARALLEL, "parallel", it.text())));
    finding(reports, Finding.Kind.UNROLLED)
        .ifPresent(it -> badges.add(new Badge(Kind.UNROLLED, "unrolled", it.text())));
    return badges;
  }

  /** The first few different texts, a line each. */
  static String lines(List<String> texts) {
    List<String> different = texts.stream().distinct().toList();
    int more = different.size() - MOST_DETAILS;
    return different.stream().limit(MOST_DETAILS).collect(Collectors.joining("\n"))
        + (more > 0 ? "\nand " + more + " more" : "");
  }

  static String word(Cause cause) {
    return switch (cause) {
      case ALIASING -> "aliasing";
      case DEPENDENCE -> "dependence";
      case REDUCTION_ORDER -> "reduction";
      case CALL -> "call";
      case CONTROL_FLOW -> "control flow";
      case TRIP_COUNT -> "trip count";
      case ACCESS_PATTERN -> "access";
      case COST_MODEL -> "cost model";
      case OTHER -> "refused";
    };
  }

  private static Optional<Finding> finding(List<Report> reports, Finding.Kind kind) {
    return reports.stream()
        .flatMap(report -> report.anatomy().findings().stream())
        .filter(finding -> finding.kind() == kind)
        .findFirst();
  }
}
