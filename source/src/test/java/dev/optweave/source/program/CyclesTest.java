package dev.optweave.source.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class CyclesTest {
  static final int NODES = 9;
  private static final int FAR = 1000;

  private final IntList sources = new IntList();
  private final IntList targets = new IntList();

  @Property(seed = "9", tries = 300)
  void tanglesAndTheirShortestCyclesAreThoseOfFloydAndWarshall(
      @ForAll @Size(max = 16) List<@IntRange(max = NODES * NODES - 1) Integer> edges) {
    sources.clear();
    targets.clear();
    int[][] distance = new int[NODES][NODES];
    Arrays.stream(distance).forEach(row -> Arrays.fill(row, FAR));
    for (int edge : edges) {
      sources.add(edge / NODES);
      targets.add(edge % NODES);
      distance[edge / NODES][edge % NODES] = edge / NODES == edge % NODES ? FAR : 1;
    }
    for (int via = 0; via < NODES; via++) {
      for (int[] from : distance) {
        for (int to = 0; to < NODES; to++) {
          from[to] = Math.min(from[to], from[via] + distance[via][to]);
        }
      }
    }
    List<Cycles.Tangle> tangles = Cycles.of(NODES, sources, targets);

    assertThat(tangles.stream().map(Cycles.Tangle::nodes))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, NODES)
                .mapToObj(
                    a ->
                        IntStream.range(0, NODES)
                            .filter(b -> distance[a][b] + distance[b][a] < FAR)
                            .boxed()
                            .toList())
                .filter(nodes -> !nodes.isEmpty())
                .distinct()
                .toList());
    for (Cycles.Tangle tangle : tangles) {
      int at = tangle.nodes().getFirst();
      assertThat(tangle.shortest()).hasSize(distance[at][at]);
      for (int edge : tangle.shortest()) {
        assertThat(sources.get(edge)).isEqualTo(at);
        at = targets.get(edge);
      }
      assertThat(at).isEqualTo(tangle.nodes().getFirst());
    }
  }

  @Test
  void aLongRingNeedsNoDeepStack() {
    int nodes = 200_000;
    for (int node = 0; node < nodes; node++) {
      sources.add(node);
      targets.add((node + 1) % nodes);
    }
    assertThat(Cycles.of(nodes, sources, targets))
        .singleElement()
        .matches(it -> it.shortest().size() == nodes);
  }
}
