package dev.optweave.query.partition;

import dev.optweave.mesh.graph.Halos;
import dev.optweave.mesh.partition.CostModel;
import dev.optweave.mesh.partition.Hosts;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How even a partition is. A block's cells are counted with its halo.
 *
 * @param stage before, after, or a step of Hindsight
 * @param origin the file or the method that it comes from
 * @param costliest the highest cost of a block under the chosen weights, in cells of mean weight
 * @param haloBetweenHosts null unless the ranks per host are given
 */
public record Balance(
    String stage,
    String origin,
    int largest,
    double mean,
    int smallest,
    double costliest,
    long halo,
    int mostNeighbours,
    int splitBlocks,
    int emptyBlocks,
    @Nullable Long haloBetweenHosts) {

  static Balance of(String stage, String origin, Halos halos, CostModel model, int ranksPerHost) {
    List<Halos.Block> blocks = halos.blocks();
    IntSummaryStatistics totals = blocks.stream().mapToInt(Halos.Block::total).summaryStatistics();
    return new Balance(
        stage,
        origin,
        totals.getMax(),
        totals.getAverage(),
        totals.getMin(),
        Arrays.stream(model.costs(halos)).max().orElse(0),
        blocks.stream().mapToLong(Halos.Block::halo).sum(),
        blocks.stream().mapToInt(block -> block.neighbours().size()).max().orElse(0),
        (int) blocks.stream().filter(block -> block.pieces() > 1).count(),
        (int) blocks.stream().filter(block -> block.owned() == 0).count(),
        ranksPerHost == 0 ? null : new Hosts(halos, ranksPerHost).haloBetween());
  }
}
