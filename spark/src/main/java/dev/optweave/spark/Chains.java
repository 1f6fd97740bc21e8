package dev.optweave.spark;

import dev.optweave.core.LongList;
import dev.optweave.core.Warnings;
import dev.optweave.trace.Calls;
import dev.optweave.trace.analysis.Wait;
import dev.optweave.trace.analysis.WaitKind;
import dev.optweave.trace.analysis.Waits;
import dev.optweave.trace.column.Store;
import dev.optweave.weave.digest.TraceRows.WaitRow;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;

/**
 * Follows the longest wait of each row to its root cause, with a shuffle for each change of group.
 */
final class Chains {
  /** A pipeline's chains cross every group, and a round takes about a second. */
  static final int MOST_ROUNDS = 64;

  /** A row, and the wait that its chain has reached. */
  record Chain(WaitRow row, Wait at, int steps) implements Serializable {
    Chain(WaitRow row) {
      this(row, row.longest(Calls.NONE), 0);
    }

    WaitRow end() {
      return row.withRoot(at.causeLane());
    }
  }

  /** Some waits of a lane, in their order. */
  static final class LaneWaits implements Serializable {
    private static final WaitKind[] KINDS = WaitKind.values();
    private static final int MOST_WAITS = 4096;
    private static final int FIELDS = 4;

    private final int lane;
    private final long[] cells;

    private LaneWaits(int lane, long[] cells) {
      this.lane = lane;
      this.cells = cells;
    }

    static void pack(Group group, int lane, Waits waits, Batch.Packer out) {
      for (long first = 0; first < waits.size(); first += MOST_WAITS) {
        LongList cells = new LongList();
        for (long row = first; row < Math.min(waits.size(), first + MOST_WAITS); row++) {
          Wait wait = waits.get(row);
          cells.add(wait.kind().ordinal());
          cells.add(wait.start());
          cells.add(wait.end());
          cells.add(group.global(wait.causeLane()));
        }
        out.acceptLarge(new LaneWaits(group.global(lane), cells.toArray()));
      }
    }

    void addTo(Waits.Builder waits) {
      for (int at = 0; at < cells.length; at += FIELDS) {
        waits.add(
            new Wait(
                KINDS[(int) cells[at]],
                cells[at + 1],
                cells[at + 2],
                Calls.NONE,
                (int) cells[at + 3],
                Calls.NONE));
      }
    }
  }

  private Chains() {}

  /**
   * The {@link WaitRow}s of the chains and waits in some batches, which have a partition a group.
   */
  static JavaRDD<Batch> follow(
      Cluster cluster, Broadcast<Parcel<Plan>> plan, JavaRDD<Batch> analysed, Warnings warnings) {
    List<JavaRDD<Batch>> rounds = new ArrayList<>();
    JavaRDD<Batch> latest = analysed;
    long open;
    do {
      JavaRDD<Chain> moved =
          Batch.rowsOf(latest, Chain.class)
              .keyBy(chain -> plan.value().shared().groupOfLane(chain.at.causeLane()))
              .partitionBy(new HashPartitioner(analysed.getNumPartitions()))
              .values();
      latest =
          cluster.keep(
              moved.zipPartitions(
                  analysed, (chains, batches) -> advance(plan.value().shared(), chains, batches)));
      rounds.add(latest);
      open =
          latest
              .map(batch -> batch.type() == Chain.class ? (long) batch.size() : 0L)
              .fold(0L, Long::sum);
    } while (open > 0 && rounds.size() < MOST_ROUNDS);
    if (open > 0) {
      warnings.add(
          "long chains",
          "%d chains of waits were followed through only %d groups, so their root lanes may be waiting too; raise --lanes-per-task"
              .formatted(open, MOST_ROUNDS));
      rounds.add(Batch.repack(Batch.rowsOf(latest, Chain.class).map(Chain::end)));
    }
    return rounds.stream().reduce(JavaRDD::union).orElseThrow();
  }

  private static Iterator<Batch> advance(
      Plan plan, Iterator<Chain> chains, Iterator<Batch> batches) {
    Batch.Packer out = new Batch.Packer();
    Map<Integer, Waits> waits = chains.hasNext() ? waits(plan.store(), batches) : Map.of();
    int lanes = plan.definitions().lanes().size();
    chains.forEachRemaining(
        first -> {
          int group = plan.groupOfLane(first.at.causeLane());
          Chain chain = first;
          // Where clocks contradict one another a chain may be a circle.
          while (chain.steps < lanes
              && waits.get(chain.at.causeLane()) instanceof Waits causes
              && causes.behind(chain.at) instanceof Wait inner) {
            chain = new Chain(chain.row, inner, chain.steps + 1);
          }
          out.accept(plan.groupOfLane(chain.at.causeLane()) == group ? chain.end() : chain);
        });
    return out.finish().iterator();
  }

  private static Map<Integer, Waits> waits(Store store, Iterator<Batch> batches) {
    Map<Integer, Waits.Builder> builders = new HashMap<>();
    batches.forEachRemaining(
        batch ->
            batch
                .unpack(LaneWaits.class)
                .forEach(
                    it ->
                        it.addTo(
                            builders.computeIfAbsent(it.lane, _ -> new Waits.Builder(store)))));
    return builders.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, it -> it.getValue().build()));
  }
}
