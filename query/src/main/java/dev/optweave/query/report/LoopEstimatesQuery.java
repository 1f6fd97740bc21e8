package dev.optweave.query.report;

import dev.optweave.core.InputException;
import dev.optweave.query.Query;
import dev.optweave.query.explain.EstimateRow;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.estimate.CpuChoice;
import dev.optweave.weave.estimate.Estimates;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The estimates of some machine loops of a function, by the numbers that a loop report gives. */
public record LoopEstimatesQuery(
    String module, int function, List<Integer> loops, @Nullable String cpu)
    implements Query<LoopEstimatesQuery.LoopEstimatesAnswer> {

  public record LoopEstimatesAnswer(List<LoopEstimate> loops) {}

  /** It has an estimate, or else a problem. */
  public record LoopEstimate(
      int loop,
      @Nullable CpuChoice cpu,
      @Nullable EstimateRow estimate,
      @Nullable String problem) {}

  @Override
  public LoopEstimatesAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    if (function < 0 || function >= code.functions().size()) {
      throw new InputException(code.id() + ": has no such function; select again");
    }
    List<Anatomy.Part> parts =
        LoopInstance.in(code, code.functions().get(function)).stream()
            .flatMap(instance -> instance.anatomy().parts().stream())
            .filter(part -> loops.contains(part.shape().loop().index()))
            .toList();
    List<Estimates.Outcome> outcomes =
        Estimates.outcomes(code, parts.stream().map(part -> part.shape().loop()).toList(), cpu);
    return new LoopEstimatesAnswer(
        IntStream.range(0, parts.size())
            .mapToObj(i -> row(parts.get(i), outcomes.get(i)))
            .toList());
  }

  static LoopEstimate row(Anatomy.Part part, Estimates.Outcome outcome) {
    return new LoopEstimate(
        part.shape().loop().index(),
        outcome.cpu(),
        EstimateRow.of(outcome.estimate(), part),
        outcome.problem());
  }
}
