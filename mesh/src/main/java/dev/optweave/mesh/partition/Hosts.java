package dev.optweave.mesh.partition;

import dev.optweave.core.RankGraph;
import dev.optweave.mesh.graph.Halos;
import dev.optweave.mesh.graph.Partition;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Blocks on hosts that each take so many ranks in a row, with a block for each rank. */
public final class Hosts {
  private final Halos halos;
  private final int ranksPerHost;
  private final RankGraph graph;
  private final int[] inOrder;

  public Hosts(Halos halos, int ranksPerHost) {
    this.halos = halos;
    this.ranksPerHost = ranksPerHost;
    graph = new RankGraph(halos.blocks().size());
    inOrder =
        IntStream.range(0, halos.blocks().size()).map(block -> block / ranksPerHost).toArray();
    for (int block = 0; block < inOrder.length; block++) {
      int receiver = block;
      halos
          .blocks()
          .get(block)
          .neighbours()
          .forEach((owner, cells) -> graph.add(owner, receiver, cells));
    }
  }

  /** The halo cells whose owner is on another host. */
  public long haloBetween() {
    return graph.cut(inOrder);
  }

  /** The same blocks, numbered so that neighbours share a host. */
  public Partition renumbered() {
    int count = Math.ceilDiv(inOrder.length, ranksPerHost);
    int[] hosts = graph.improve(inOrder, count);
    int[] filled = new int[count];
    int[] numbers = new int[hosts.length];
    for (int block = 0; block < hosts.length; block++) {
      numbers[block] = hosts[block] * ranksPerHost + filled[hosts[block]]++;
    }
    return new Partition(
        Arrays.stream(halos.partition().owners()).map(block -> numbers[block]).toArray(),
        numbers.length);
  }
}
