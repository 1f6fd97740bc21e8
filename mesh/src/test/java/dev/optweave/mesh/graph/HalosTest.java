package dev.optweave.mesh.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.mesh.Grids;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HalosTest {
  @Test
  void stripesHaveAColumnForEachLayerAndSide() {
    int[] byColumn = {0, 0, 0, 1, 1, 2, 3, 3, 3, 0};
    Partition stripes =
        new Partition(IntStream.range(0, 50).map(cell -> byColumn[cell % 10]).toArray());
    Halos halos = new Halos(Grids.squares(10, 5), stripes, 2);
    assertThat(halos.blocks().get(1))
        .isEqualTo(new Halos.Block(10, List.of(10, 10), Map.of(0, 10, 2, 5, 3, 5), 1));
    assertThat(halos.blocks().get(0).pieces()).isEqualTo(2);
    assertThat(halos.largest()).isEqualTo(40);
  }

  @Test
  void blocksGoToRanksInRunsAndTheRestOneByOne() {
    Partition eight = new Partition(IntStream.range(0, 8).toArray());
    assertThat(IntStream.range(0, 8).map(block -> eight.rankOf(block, 3)))
        .containsExactly(0, 0, 1, 1, 2, 2, 0, 1);
    assertThat(eight.rankOf(5, 20)).isEqualTo(5);
  }
}
