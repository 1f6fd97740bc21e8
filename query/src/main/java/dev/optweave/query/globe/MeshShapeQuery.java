package dev.optweave.query.globe;

import dev.optweave.core.InputException;
import dev.optweave.mesh.Polygons;
import dev.optweave.mesh.graph.Partition;
import dev.optweave.query.Query;
import dev.optweave.query.words.Packed;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.mesh.Decomposition;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.mesh.Member;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The outlines of a mesh's cells, and the block of each in every member. All are {@link Packed}.
 */
public record MeshShapeQuery(String subject) implements Query<MeshShapeQuery.MeshShape> {
  private static final int MOST_CELLS = 2_000_000;

  /** So that no answer holds more values than a page can take. */
  private static final int MOST_VALUES = 16_000_000;

  private static final int MOST_TILES = 36;
  private static final double PLANE_SPAN = 180;

  /**
   * The geometry.
   *
   * @param sides by cell
   * @param points x and y of each corner: degrees on a sphere, and a plane is scaled to their range
   * @param owners by member and cell; empty for a member without a partition
   */
  public record MeshShape(boolean sphere, String sides, String points, List<String> owners) {}

  /** How many small multiples of a mesh are shown at most. */
  static int mostTiles(Ensemble ensemble) {
    return Math.clamp(MOST_VALUES / ensemble.mesh().cells(), 1, MOST_TILES);
  }

  @Override
  public MeshShape answer(Workspace workspace) {
    Ensemble ensemble = workspace.subject(subject).requireMesh();
    Polygons polygons = ensemble.mesh().requirePolygons();
    if (polygons.cells() > MOST_CELLS) {
      throw new InputException(
          "%s: has %d cells, and the page draws %d at most; use export --format vtu"
              .formatted(ensemble.mesh().path(), polygons.cells(), MOST_CELLS));
    }
    double[] points = new double[2 * polygons.corners()];
    for (int cell = 0; cell < polygons.cells(); cell++) {
      for (int corner = polygons.firstCorner(cell); corner < polygons.endCorner(cell); corner++) {
        points[2 * corner] = polygons.cornerX(cell, corner);
        points[2 * corner + 1] = polygons.cornerY(cell, corner);
      }
    }
    boolean sphere = polygons.surface() instanceof Polygons.Sphere;
    if (!sphere) {
      centre(points);
    }
    return new MeshShape(
        sphere,
        Packed.floats(
            polygons.cells(), cell -> polygons.endCorner(cell) - polygons.firstCorner(cell)),
        Packed.floats(points.length, i -> points[i]),
        ensemble.members().stream()
            .limit(mostTiles(ensemble))
            .map(MeshShapeQuery::owners)
            .toList());
  }

  /** A float has too few digits for coordinates in metres that lie far from their origin. */
  private static void centre(double[] points) {
    List<DoubleSummaryStatistics> axes =
        IntStream.range(0, 2)
            .mapToObj(
                axis ->
                    IntStream.range(0, points.length / 2)
                        .mapToDouble(i -> points[2 * i + axis])
                        .summaryStatistics())
            .toList();
    double span =
        axes.stream().mapToDouble(axis -> axis.getMax() - axis.getMin()).max().orElseThrow();
    for (int i = 0; i < points.length; i++) {
      DoubleSummaryStatistics axis = axes.get(i % 2);
      points[i] = (points[i] - (axis.getMin() + axis.getMax()) / 2) * PLANE_SPAN / span;
    }
  }

  private static String owners(Member member) {
    if (!(member.decomposition() instanceof Decomposition decomposition)) {
      return "";
    }
    Partition partition = decomposition.partition();
    return Packed.floats(partition.cells(), partition::blockOf);
  }
}
