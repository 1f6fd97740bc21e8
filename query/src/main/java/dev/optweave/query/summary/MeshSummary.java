package dev.optweave.query.summary;

import dev.optweave.mesh.Mesh;
import dev.optweave.mesh.Polygons;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.weave.mesh.Decomposition;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.mesh.Member;
import dev.optweave.weave.subject.Subject;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A mesh or a graph, and what is shown on it. A graph has no surface, vertices or corners.
 *
 * @param corners summed over the cells
 * @param edges pairs of neighbouring cells
 */
public record MeshSummary(
    String mesh,
    String meshFormat,
    @Nullable MeshSurface surface,
    int cells,
    @Nullable Integer corners,
    @Nullable Integer vertices,
    int edges,
    int haloLayers,
    List<MemberSummary> members) {
  public enum MeshSurface {
    SPHERE,
    PLANE,
    PERIODIC
  }

  /** Its values are the subjects that have some for its ranks. */
  public record MemberSummary(
      String name,
      @Nullable PartitionSummary partition,
      List<FieldSummary> fields,
      List<String> values) {}

  /** Over its blocks. The total is the owned cells with the halo. */
  public record PartitionSummary(
      String path,
      int blocks,
      int ranks,
      BlockSpread owned,
      BlockSpread total,
      BlockSpread neighbours) {}

  public record BlockSpread(int min, double mean, int max) {}

  public record FieldSummary(String name, String units, int steps, int levels) {}

  public static MeshSummary of(Ensemble ensemble) {
    Mesh mesh = ensemble.mesh();
    Polygons polygons = mesh.polygons();
    return new MeshSummary(
        mesh.path().toString(),
        mesh.format(),
        polygons == null ? null : surface(polygons.surface()),
        mesh.cells(),
        polygons == null ? null : polygons.corners(),
        polygons == null ? null : polygons.vertices(),
        mesh.graph().edges(),
        ensemble.haloLayers(),
        ensemble.members().stream().map(MeshSummary::member).toList());
  }

  private static MeshSurface surface(Polygons.Surface surface) {
    return switch (surface) {
      case Polygons.Sphere _ -> MeshSurface.SPHERE;
      case Polygons.Plane(double x, double y) ->
          x > 0 || y > 0 ? MeshSurface.PERIODIC : MeshSurface.PLANE;
    };
  }

  private static MemberSummary member(Member member) {
    return new MemberSummary(
        member.name(),
        member.decomposition() instanceof Decomposition blocks ? partition(blocks) : null,
        member.fields().stream()
            .map(it -> new FieldSummary(it.name(), it.units(), it.steps().size(), it.levels()))
            .toList(),
        member.subjects().stream().map(Subject::id).toList());
  }

  private static PartitionSummary partition(Decomposition decomposition) {
    List<Halos.Block> blocks = decomposition.halos().blocks();
    return new PartitionSummary(
        decomposition.path().toString(),
        blocks.size(),
        decomposition.ranks(),
        spread(blocks, Halos.Block::owned),
        spread(blocks, Halos.Block::total),
        spread(blocks, block -> block.neighbours().size()));
  }

  private static BlockSpread spread(List<Halos.Block> blocks, ToIntFunction<Halos.Block> value) {
    IntSummaryStatistics all = blocks.stream().mapToInt(value).summaryStatistics();
    return new BlockSpread(all.getMin(), all.getAverage(), all.getMax());
  }
}
