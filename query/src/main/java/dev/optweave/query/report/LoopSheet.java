package dev.optweave.query.report;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.explain.Disagreement;
import dev.optweave.query.explain.Report;
import dev.optweave.query.report.LoopEstimatesQuery.LoopEstimate;
import dev.optweave.query.report.LoopReportQuery.ReportArray;
import dev.optweave.query.report.LoopReportQuery.ReportFinding;
import dev.optweave.query.report.LoopReportQuery.ReportReason;
import dev.optweave.query.words.Place;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.estimate.Estimates;
import dev.optweave.weave.loops.MachineLoop;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The report on one instance of a source loop, whole in itself and without source text.
 *
 * @param self its share of a profile, without inner loops and calls
 * @param estimate of its main machine loop
 */
public record LoopSheet(
    @Nullable Place place,
    @Nullable Place inlinedAt,
    String summary,
    @Nullable Badge badge,
    double self,
    boolean hasRecords,
    List<ReportReason> reasons,
    List<Disagreement> disagreements,
    List<Part> parts,
    List<ReportArray> arrays,
    List<ReportFinding> findings,
    @Nullable LoopEstimate estimate) {
  private static final int MOST_ESTIMATES = 8;

  /** A machine loop, by its number in its function. */
  public record Part(
      int loop,
      String label,
      String role,
      @Nullable String shape,
      boolean vectorized,
      double self) {}

  /** Of a function's instances: the costliest first, then the likeliest hot spots. */
  public static List<LoopSheet> of(
      CodeModule code, Function function, ToDoubleFunction<MachineLoop> share) {
    List<LoopInstance> instances =
        LoopInstance.in(code, function).stream()
            .sorted(
                Comparator.comparingDouble((LoopInstance it) -> -self(it, share))
                    .thenComparing(LoopInstance.BY_INTEREST))
            .toList();
    Map<@Nullable MachineLoop, LoopEstimate> estimates = estimates(code, instances);
    return instances.stream().map(it -> sheet(it, share, estimates.get(it.mainLoop()))).toList();
  }

  private static Map<@Nullable MachineLoop, LoopEstimate> estimates(
      CodeModule code, List<LoopInstance> instances) {
    List<Anatomy.Part> parts =
        instances.stream()
            .filter(it -> it.anatomy().verdict() != Anatomy.Verdict.OUTER)
            .flatMap(
                it ->
                    it.anatomy().parts().stream().filter(part -> part.equals(it.anatomy().main())))
            .limit(MOST_ESTIMATES)
            .toList();
    List<MachineLoop> loops = parts.stream().map(it -> it.shape().loop()).toList();
    List<Estimates.Outcome> outcomes =
        loops.isEmpty() ? List.of() : Estimates.outcomes(code, loops, null);
    Map<@Nullable MachineLoop, LoopEstimate> found = new HashMap<>();
    IntStream.range(0, loops.size())
        .forEach(
            i -> found.put(loops.get(i), LoopEstimatesQuery.row(parts.get(i), outcomes.get(i))));
    return found;
  }

  private static double self(LoopInstance instance, ToDoubleFunction<MachineLoop> share) {
    return instance.anatomy().parts().stream()
        .map(it -> it.shape().loop())
        .mapToDouble(share)
        .sum();
  }

  private static LoopSheet sheet(
      LoopInstance instance, ToDoubleFunction<MachineLoop> share, @Nullable LoopEstimate estimate) {
    Report report = instance.report();
    LoopEntry entry = LoopEntry.of(instance);
    return new LoopSheet(
        entry.place(),
        entry.inlinedAt(),
        entry.summary(),
        entry.badge(),
        self(instance, share),
        report.testimony().exists(),
        LoopReportQuery.reasons(instance),
        report.testimony().disagreements(),
        report.anatomy().parts().stream().map(it -> part(it, share)).toList(),
        report.anatomy().arrays().stream()
            .map(it -> LoopReportQuery.array(report.code(), it))
            .toList(),
        LoopReportQuery.findings(instance),
        estimate);
  }

  private static Part part(Anatomy.Part part, ToDoubleFunction<MachineLoop> share) {
    MachineLoop loop = part.shape().loop();
    return new Part(
        loop.index(),
        loop.label(),
        NestSketch.role(part),
        NestSketch.shape(part.width()),
        loop.isVectorized(),
        share.applyAsDouble(loop));
  }
}
