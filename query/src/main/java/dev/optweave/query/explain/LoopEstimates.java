package dev.optweave.query.explain;

import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.estimate.Estimate;
import dev.optweave.weave.estimate.Estimates;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The estimates for an explanation. Each takes milliseconds, so by default only the first get one.
 */
final class LoopEstimates {
  private static final int MOST_BY_DEFAULT = 200;

  private final Map<MachineLoop, Estimate> estimates = new HashMap<>();

  private int skipped;

  /** Takes the instances of each source loop. The first of every loop go before the others. */
  LoopEstimates(List<List<Report>> loops, @Nullable String cpu) {
    List<Report> reports =
        Stream.concat(
                loops.stream().map(List::getFirst),
                loops.stream().flatMap(instances -> instances.stream().skip(1)))
            .toList();
    Map<CodeModule, List<MachineLoop>> wanted = new LinkedHashMap<>();
    int taken = 0;
    for (Report report : reports) {
      List<Anatomy.Part> parts = report.anatomy().parts();
      if (cpu == null && taken >= MOST_BY_DEFAULT) {
        skipped += parts.size();
      } else {
        taken += parts.size();
        List<MachineLoop> ofModule = wanted.computeIfAbsent(report.code(), _ -> new ArrayList<>());
        parts.forEach(part -> ofModule.add(part.shape().loop()));
      }
    }
    wanted.forEach((code, ofModule) -> estimates.putAll(Estimates.of(code, ofModule, cpu)));
  }

  @Nullable EstimateRow of(Anatomy.Part part) {
    return EstimateRow.of(estimates.get(part.shape().loop()), part);
  }

  int skipped() {
    return skipped;
  }
}
