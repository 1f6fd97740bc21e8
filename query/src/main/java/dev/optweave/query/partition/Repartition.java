package dev.optweave.query.partition;

import dev.optweave.core.InputException;
import dev.optweave.mesh.graph.CellGraph;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.mesh.graph.Partition;
import dev.optweave.mesh.metis.PartFile;
import dev.optweave.mesh.partition.Annealing;
import dev.optweave.mesh.partition.CostModel;
import dev.optweave.mesh.partition.Hindsight;
import dev.optweave.mesh.partition.Hosts;
import dev.optweave.query.Listing;
import dev.optweave.weave.mesh.Decomposition;
import dev.optweave.weave.mesh.Ensemble;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A request for a partition.
 *
 * @param effort 1 is the usual
 * @param ranksPerHost 0 leaves the blocks numbered as they come
 * @param before null for a partition of the mesh's own with as many blocks, else what gpmetis makes
 */
public record Repartition(
    int blocks,
    Method method,
    int layers,
    int seed,
    double effort,
    int ranksPerHost,
    @Nullable Path before,
    @Nullable Path gpmetis) {
  public static final String METIS_REMEDY = "run sudo apt-get install metis";

  /** At the usual effort. */
  private static final int HINDSIGHT_STEPS = 30;

  public enum Method {
    ANNEAL,
    HINDSIGHT
  }

  /** What is printed: the partitions from before and after, and any steps between. */
  public record Report(
      int cells, int blocks, int layers, Method method, Weighting weights, List<Balance> rows)
      implements Listing<Balance> {}

  /** Only Hindsight has steps. */
  public record Result(Partition partition, List<Partition> steps, Report report) {}

  private record Earlier(String origin, Partition partition) {}

  public Result run(Ensemble ensemble, Weighting.Chosen weights) {
    CellGraph graph = ensemble.mesh().graph();
    CostModel model = weights.model();
    if (blocks > graph.cells()) {
      throw new InputException(
          "%s: has %d cells, too few for %d blocks"
              .formatted(ensemble.mesh().path(), graph.cells(), blocks));
    }
    Earlier earlier = earlier(ensemble, model);
    List<Balance> rows =
        new ArrayList<>(
            List.of(balance("before", earlier.origin, graph, earlier.partition, model)));
    List<Partition> steps = List.of();
    Partition made;
    String origin;
    if (method == Method.HINDSIGHT) {
      steps = hindsight(graph, model, (int) Math.ceil(effort * HINDSIGHT_STEPS));
      for (Partition step : steps) {
        rows.add(balance("step " + (rows.size() - 1), "gpmetis", graph, step, model));
      }
      int best =
          IntStream.range(0, steps.size())
              .boxed()
              .min(Comparator.comparingDouble(step -> rows.get(step + 1).costliest()))
              .orElseThrow();
      made = steps.get(best);
      origin = "step " + best;
    } else {
      made =
          Annealing.improve(
              graph, Annealing.start(graph, blocks, model, seed), model, layers, seed, effort);
      origin = "annealing";
    }
    if (ranksPerHost > 0) {
      made = new Hosts(new Halos(graph, made, layers), ranksPerHost).renumbered();
    }
    rows.add(balance("after", origin, graph, made, model));
    return new Result(
        made, steps, new Report(graph.cells(), blocks, layers, method, weights.weighting(), rows));
  }

  private Earlier earlier(Ensemble ensemble, CostModel model) {
    CellGraph graph = ensemble.mesh().graph();
    if (before != null) {
      Partition given = PartFile.read(before);
      given.requireCells(before.toString(), graph.cells(), ensemble.mesh().path().toString());
      return new Earlier(before.toString(), given);
    }
    for (var member : ensemble.members()) {
      if (member.decomposition() instanceof Decomposition own
          && own.partition().blocks() == blocks) {
        return new Earlier(own.path().toString(), own.partition());
      }
    }
    CostModel plain = CostModel.ofCells(graph.cells());
    return gpmetis != null && graph.edges() > 0
        ? new Earlier(
            "gpmetis", Hindsight.steps(gpmetis, graph, blocks, plain, layers, 0, 1).getFirst())
        : new Earlier("bisection", Annealing.start(graph, blocks, model, seed));
  }

  private List<Partition> hindsight(CellGraph graph, CostModel model, int count) {
    if (gpmetis == null) {
      throw new InputException("--method hindsight needs gpmetis; " + METIS_REMEDY);
    }
    return Hindsight.steps(gpmetis, graph, blocks, model, layers, seed, count);
  }

  private Balance balance(
      String stage, String origin, CellGraph graph, Partition partition, CostModel model) {
    return Balance.of(stage, origin, new Halos(graph, partition, layers), model, ranksPerHost);
  }
}
