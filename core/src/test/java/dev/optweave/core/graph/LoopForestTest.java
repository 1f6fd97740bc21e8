package dev.optweave.core.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.IntList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LoopForestTest {
  @Property(seed = "1", tries = 500)
  void naturalLoopsAreThoseOfTheDefinition(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 24) int nodes) {
    Graph graph = random(seed, nodes);
    Map<Integer, BitSet> expected = new HashMap<>();
    for (int header = 0; header < nodes; header++) {
      int avoided = header;
      BitSet withoutHeader = reach(graph, 0, (from, _) -> from != avoided);
      for (int latch = 0; latch < nodes; latch++) {
        if (hasEdge(graph, latch, header) && (latch == header || !withoutHeader.get(latch))) {
          BitSet body = expected.computeIfAbsent(header, _ -> new BitSet());
          body.or(reach(graph.reversed(), latch, (from, _) -> from != avoided));
        }
      }
    }
    LoopForest forest = LoopForest.of(graph);
    Map<Integer, BitSet> found = new HashMap<>();
    for (int loop = 0; loop < forest.size(); loop++) {
      int header = forest.header(loop);
      if (!forest.isIrreducible(loop)) {
        found.put(header, forest.allNodes(loop).collect(BitSet::new, BitSet::set, BitSet::or));
        assertThat(forest.depth(loop))
            .isEqualTo(expected.values().stream().filter(body -> body.get(header)).count());
      }
    }
    assertThat(found).isEqualTo(expected);
  }

  @Property(seed = "2", tries = 500)
  void eachLoopIsStronglyConnectedAndEachCycleIsInOne(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 24) int nodes) {
    Graph graph = random(seed, nodes);
    LoopForest forest = LoopForest.of(graph);
    for (int i = 0; i < forest.size(); i++) {
      int loop = i;
      int[] members = forest.allNodes(loop).sorted().toArray();
      for (int member : members) {
        assertThat(reach(graph, member, (_, to) -> forest.contains(loop, to)).stream().toArray())
            .isEqualTo(members);
      }
    }
    for (int node = 0; node < nodes; node++) {
      int start = node;
      boolean onCycle =
          reach(graph, node, (_, _) -> true).stream().anyMatch(last -> hasEdge(graph, last, start));
      assertThat(forest.loopOf(node) >= 0).isEqualTo(onCycle);
    }
  }

  @Test
  void aCycleWithTwoEntriesIsIrreducibleAndAddsNoDepth() {
    LoopForest forest = LoopForest.of(graph(4, 0, 1, 0, 2, 1, 2, 2, 3, 3, 3, 3, 1));
    assertThat(forest.size()).isEqualTo(2);
    assertThat(forest.isIrreducible(0)).isTrue();
    assertThat(forest.label(1)).isEqualTo("1.1");
    assertThat(forest.depth(1)).isEqualTo(1);
  }

  @Test
  void deadCodeThatJumpsIntoALoopLeavesItNatural() {
    LoopForest forest = LoopForest.of(graph(4, 0, 1, 1, 2, 2, 1, 3, 2));
    assertThat(forest.isIrreducible(0)).isFalse();
    assertThat(forest.allNodes(0)).containsExactly(1, 2);
  }

  @Test
  void aHundredThousandNestedLoopsNeedNoRecursion() {
    int loops = 100_000;
    IntList sources = new IntList();
    IntList targets = new IntList();
    for (int node = 0; node + 1 < 2 * loops; node++) {
      sources.add(node);
      targets.add(node + 1);
    }
    for (int header = 0; header < loops; header++) {
      sources.add(2 * loops - 1 - header);
      targets.add(header);
    }
    LoopForest forest = LoopForest.of(Graph.of(2 * loops, sources, targets));
    assertThat(forest.depth(loops - 1)).isEqualTo(loops);
    assertThat(forest.label(loops - 1)).startsWith("(100000)").hasSizeLessThan(80);
  }

  /** All nodes can be reached from node 0. */
  private static Graph random(long seed, int nodes) {
    Random chance = new Random(seed);
    IntList sources = new IntList();
    IntList targets = new IntList();
    for (int node = 1; node < nodes; node++) {
      sources.add(chance.nextInt(Math.max(0, node - 3), node));
      targets.add(node);
    }
    for (int extra = chance.nextInt(nodes + 1); extra > 0; extra--) {
      sources.add(chance.nextInt(nodes));
      targets.add(chance.nextInt(nodes));
    }
    return Graph.of(nodes, sources, targets);
  }

  private static Graph graph(int nodes, int... ends) {
    IntList sources = new IntList();
    IntList targets = new IntList();
    for (int i = 0; i < ends.length; i += 2) {
      sources.add(ends[i]);
      targets.add(ends[i + 1]);
    }
    return Graph.of(nodes, sources, targets);
  }

  private static boolean hasEdge(Graph graph, int from, int to) {
    return IntStream.range(graph.firstEdge(from), graph.endEdge(from))
        .anyMatch(edge -> graph.target(edge) == to);
  }

  private static BitSet reach(Graph graph, int start, BiPredicate<Integer, Integer> passable) {
    BitSet seen = new BitSet();
    seen.set(start);
    for (int round = 0; round < graph.nodes(); round++) {
      for (int from : seen.stream().toArray()) {
        for (int edge = graph.firstEdge(from); edge < graph.endEdge(from); edge++) {
          if (passable.test(from, graph.target(edge))) {
            seen.set(graph.target(edge));
          }
        }
      }
    }
    return seen;
  }
}
