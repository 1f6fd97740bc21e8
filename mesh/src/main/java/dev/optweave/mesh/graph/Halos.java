package dev.optweave.mesh.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The cells of other blocks that each block keeps copies of: those within some layers of it. */
public final class Halos {
  /** As in MPAS-Ocean. */
  public static final int USUAL_LAYERS = 3;

  /**
   * One block.
   *
   * @param layers the number of cells in each layer of its halo, from the inside
   * @param neighbours the blocks that own cells of its halo, and how many each does
   * @param pieces how many connected parts its own cells form
   */
  public record Block(
      int owned, List<Integer> layers, Map<Integer, Integer> neighbours, int pieces) {
    public int halo() {
      return layers.stream().mapToInt(Integer::intValue).sum();
    }

    public int total() {
      return owned + halo();
    }
  }

  private final CellGraph graph;
  private final Partition partition;
  private final int layers;
  private final List<Block> blocks = new ArrayList<>();

  public Halos(CellGraph graph, Partition partition, int layers) {
    this.graph = graph;
    this.partition = partition;
    this.layers = layers;
    int[] pieces = graph.pieces(partition.owners());
    Surroundings surroundings = new Surroundings(graph);
    for (int block = 0; block < partition.blocks(); block++) {
      int[] own = partition.cellsOf(block);
      int[] all = surroundings.of(own, layers);
      int[] byLayer = new int[layers];
      Map<Integer, Integer> neighbours = new TreeMap<>();
      for (int i = own.length; i < all.length; i++) {
        byLayer[surroundings.stepsTo(all[i]) - 1]++;
        neighbours.merge(partition.blockOf(all[i]), 1, Integer::sum);
      }
      int parts = (int) Arrays.stream(own).map(cell -> pieces[cell]).distinct().count();
      blocks.add(new Block(own.length, Arrays.stream(byLayer).boxed().toList(), neighbours, parts));
    }
  }

  public Partition partition() {
    return partition;
  }

  public List<Block> blocks() {
    return blocks;
  }

  /** A block's own cells, then those of its halo layer by layer. */
  public int[] cellsWithHalo(int block) {
    return new Surroundings(graph).of(partition.cellsOf(block), layers);
  }

  /** For each block, the sum of a value of the cells over its own and those of its halo. */
  public double[] sumsWithHalo(double[] values) {
    Surroundings surroundings = new Surroundings(graph);
    double[] sums = new double[blocks.size()];
    for (int block = 0; block < sums.length; block++) {
      for (int cell : surroundings.of(partition.cellsOf(block), layers)) {
        sums[block] += values[cell];
      }
    }
    return sums;
  }

  /** The most cells that a block has with its halo. */
  public int largest() {
    return blocks.stream().mapToInt(Block::total).max().orElse(0);
  }
}
