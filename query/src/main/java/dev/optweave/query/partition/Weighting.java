package dev.optweave.query.partition;

import dev.optweave.core.InputException;
import dev.optweave.mesh.Mesh;
import dev.optweave.mesh.partition.CostModel;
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
}
