package dev.optweave.query.globe;

import dev.optweave.core.Lane;
import dev.optweave.core.LaneFilter;
import dev.optweave.query.Query;
import dev.optweave.query.words.Packed;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.mesh.Decomposition;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.mesh.Member;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The blocks of the selected ranks in each member, and their halos. */
public record MeshPickQuery(String subject, List<String> lanes)
    implements Query<MeshPickQuery.MeshPicks> {
  /** The halos of more blocks than this would cover the mesh. */
  private static final int MOST_HALOS = 16;

  public record MeshPicks(List<MeshPick> members) {}

  /** The halo is {@link Packed} cell numbers. */
  public record MeshPick(List<Integer> blocks, String halo) {}

  @Override
  public MeshPicks answer(Workspace workspace) {
    Ensemble ensemble = workspace.subject(subject).requireMesh();
    return new MeshPicks(
        ensemble.members().stream()
            .limit(MeshShapeQuery.mostTiles(ensemble))
            .map(this::pick)
            .toList());
  }

  private MeshPick pick(Member member) {
    if (lanes.isEmpty() || !(member.decomposition() instanceof Decomposition decomposition)) {
      return new MeshPick(List.of(), "");
    }
    // A thread stands for its rank.
    LaneFilter filter =
        new LaneFilter(lanes.stream().map(key -> key.replaceFirst("/.*", "")).toList());
    List<Integer> blocks =
        IntStream.range(0, decomposition.partition().blocks())
            .filter(block -> filter.test(new Lane("", decomposition.rankOf(block), -1, 0, "")))
            .boxed()
            .toList();
    int[] halo =
        blocks.stream()
            .limit(blocks.size() > MOST_HALOS ? 0 : MOST_HALOS)
            .flatMapToInt(
                block ->
                    Arrays.stream(decomposition.halos().cellsWithHalo(block))
                        .skip(decomposition.halos().blocks().get(block).owned()))
            .toArray();
    return new MeshPick(blocks, Packed.floats(halo.length, i -> halo[i]));
  }
}
