package dev.optweave.query.partition;

import dev.optweave.core.InputException;
import dev.optweave.mesh.Mesh;
import dev.optweave.mesh.partition.CostModel;
import dev.optweave.mesh.partition.Fit;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.Series;
import dev.optweave.weave.mesh.Decomposition;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.mesh.Member;
import dev.optweave.weave.subject.Subject;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What a block is taken to cost.
 *
 * @param haloShare what a cell costs in a halo, beside what it costs its owner
 * @param perNeighbour in cells of mean weight
 * @param explained for a fit, the share of the variance between ranks that it accounts for
 */
public record Weighting(
    Kind cellsBy, double haloShare, double perNeighbour, @Nullable Double explained) {
  /** What a cell weighs. */
  public enum Kind {
    EQUAL,
    /** As the graph file says. */
    FILE,
    DEPTH
  }

  public record Chosen(Weighting weighting, CostModel model) {}

  /** Without a kind, the file's weights if it has any. */
  public static Chosen given(Mesh mesh, @Nullable Kind asked, int perNeighbour) {
    Kind kind = asked != null ? asked : mesh.weights() != null ? Kind.FILE : Kind.EQUAL;
    double[] weights =
        switch (kind) {
          case EQUAL -> CostModel.equalWeights(mesh.cells());
          case FILE -> mesh.weights();
          case DEPTH -> mesh.depths();
        };
    if (weights == null
        || !Arrays.stream(weights).allMatch(it -> it >= 0)
        || Arrays.stream(weights).sum() == 0) {
      throw new InputException(
          mesh.path()
              + (kind == Kind.DEPTH
                  ? ": gives no depth for each cell; name a mesh that has maxLevelCell"
                  : ": gives its cells no weights; use --weights equal"));
    }
    return new Chosen(
        new Weighting(kind, 1, perNeighbour, null), new CostModel(weights, 1, perNeighbour));
  }

  /** From the time that each rank computed in the first of the index's members that has it. */
  public static Chosen fitted(Ensemble ensemble) {
    for (Member member : ensemble.members()) {
      if (member.decomposition() instanceof Decomposition blocks
          && computation(member) instanceof Series times) {
        Fit fit =
            Fit.of(
                    blocks.halos(),
                    Arrays.copyOf(times.values(), blocks.ranks()),
                    ensemble.mesh().depths())
                .orElseThrow(
                    () ->
                        new InputException(
                            "%s: no costs fit the times of %s; it takes %d ranks or more"
                                .formatted(ensemble.path(), member.name(), Fit.FEWEST_RANKS)));
        CostModel model = fit.model();
        return new Chosen(
            new Weighting(
                fit.byDepth() ? Kind.DEPTH : Kind.EQUAL,
                model.haloShare(),
                model.perNeighbour(),
                fit.explained()),
            model);
      }
    }
    throw new InputException(
        ensemble.path()
            + ": has no run to fit to; name an .mpas index with a partition and its run or TAU profile");
  }

  /** Of a table, its first column. */
  private static @Nullable Series computation(Member member) {
    for (Subject subject : member.subjects()) {
      if (subject.ranks() instanceof RankValues ranks && !ranks.series().isEmpty()) {
        return ranks.series().getFirst();
      }
    }
    return null;
  }
}
