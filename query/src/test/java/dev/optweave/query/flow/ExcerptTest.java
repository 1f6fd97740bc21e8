package dev.optweave.query.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.IntList;
import dev.optweave.core.graph.Graph;
import dev.optweave.core.graph.LoopForest;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ExcerptTest {
  @Property(seed = "1", tries = 300)
  void whatFitsIsTheBlocksWithinReachAndTheLoopsAroundTheSeed(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = Excerpt.NODES) int size,
      @ForAll @IntRange(max = 4) int hops) {
    Random random = new Random(seed);
    Graph graph = randomGraph(random, size);
    LoopForest loops = LoopForest.of(graph);
    int start = random.nextInt(size);
    Set<Integer> expected = new HashSet<>(Set.of(start));
    for (int hop = 0; hop < hops; hop++) {
      Set<Integer> before = Set.copyOf(expected);
      for (int from = 0; from < size; from++) {
        for (int edge = graph.firstEdge(from); edge < graph.endEdge(from); edge++) {
          if (before.contains(from) || before.contains(graph.target(edge))) {
            expected.add(from);
            expected.add(graph.target(edge));
          }
        }
      }
    }
    for (int loop = loops.loopOf(start); loop >= 0; loop = loops.parent(loop)) {
      loops.allNodes(loop).forEach(expected::add);
    }

    Excerpt excerpt = new Excerpt(graph, loops, new int[] {start}, hops);

    assertThat(excerpt.nodes()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(excerpt.leftOut()).isZero();
  }

  @Property(seed = "2", tries = 40)
  void aLargeGraphKeepsToTheLimitsAndNoBlockIsShownTwice(
      @ForAll long seed, @ForAll @IntRange(min = 200, max = 3000) int size) {
    Random random = new Random(seed);
    Graph graph = randomGraph(random, size);
    LoopForest loops = LoopForest.of(graph);
    Excerpt excerpt = new Excerpt(graph, loops, IntStream.range(0, size).toArray(), 3);
    assertThat(excerpt.nodes()).hasSizeLessThanOrEqualTo(Excerpt.NODES).contains(0);

    for (int change = 0; change < 60; change++) {
      int[] nodes = excerpt.nodes().toArray();
      int node = nodes[random.nextInt(nodes.length)];
      if (excerpt.foldedLoop(node) >= 0) {
        excerpt.unfold(excerpt.foldedLoop(node));
      } else if (loops.loopOf(node) >= 0 && random.nextInt(4) == 0) {
        excerpt.fold(loops.loopOf(node));
      } else {
        excerpt.extend(node, random.nextBoolean());
      }
    }

    assertThat(excerpt.nodes()).hasSizeLessThanOrEqualTo(Excerpt.MOST_NODES);
    assertThat(excerpt.nodes().flatMap(excerpt::blocks))
        .doesNotHaveDuplicates()
        .hasSize(size - excerpt.leftOut());
  }

  /** A chain with short jumps in both directions, which makes nested and irreducible loops. */
  private static Graph randomGraph(Random random, int size) {
    IntList sources = new IntList();
    IntList targets = new IntList();
    for (int node = 0; node < size - 1; node++) {
      sources.add(node);
      targets.add(node + 1);
      if (random.nextInt(3) == 0) {
        sources.add(node);
        targets.add(Math.clamp(node + random.nextInt(-8, 9), 0, size - 1));
      }
    }
    return Graph.of(size, sources, targets);
  }
}
