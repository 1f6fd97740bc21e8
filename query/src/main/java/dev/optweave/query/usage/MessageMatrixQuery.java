package dev.optweave.query.usage;

import dev.optweave.query.Query;
import dev.optweave.trace.analysis.Traffic;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Who sent how much to whom. Neighbours share a cell where there are many.
 *
 * @param block the part of the matrix to show; null for all
 */
public record MessageMatrixQuery(Scope scope, By by, @Nullable MatrixBlock block)
    implements Query<MessageMatrixQuery.MatrixAnswer> {

  public enum By {
    RANK,
    HOST
  }

  /** So many senders and as many receivers, from these on. Hosts are numbered by their ranks. */
  public record MatrixBlock(int from, int to, int size) {}

  /** A row or a column. The key names it to a scope, if it is one rank or host. */
  public record MatrixHead(String label, int first, int last, String laneKey, boolean startsHost) {}

  /**
   * Times are means, and null where nothing was matched.
   *
   * @param from with {@code to}, indexes of the heads
   * @param messages with {@code bytes}, including one-sided operations
   */
  public record MatrixCell(
      int from,
      int to,
      long messages,
      long bytes,
      @Nullable Long latencyNanos,
      long roundTrips,
      @Nullable Long roundTripNanos) {}

  /**
   * The cells that have traffic.
   *
   * @param group how many ranks or hosts share a row
   * @param bytesBetweenIfMoved with a better placement of the ranks, if one was found
   */
  public record MatrixAnswer(
      int group,
      List<MatrixHead> senders,
      List<MatrixHead> receivers,
      List<MatrixCell> cells,
      int hosts,
      long bytesWithinHosts,
      long bytesBetweenHosts,
      @Nullable Long bytesBetweenIfMoved) {}

  private static final int MOST_CELLS_A_SIDE = 64;

  private static final class Sum {
    long messages;
    long bytes;
    long matched;
    double latencies;
    long roundTrips;
    double roundTripNanos;

    void add(Traffic pair) {
      messages += pair.count() + pair.oneSidedCount();
      bytes += pair.bytes() + pair.oneSidedBytes();
      if (pair.latencies().count() > 0) {
        matched += pair.latencies().count();
        latencies += pair.latencies().meanNanos() * (double) pair.latencies().count();
      }
      if (pair.roundTrips().count() > 0) {
        roundTrips += pair.roundTrips().count();
        roundTripNanos += pair.roundTrips().meanNanos() * (double) pair.roundTrips().count();
      }
    }

    MatrixCell cell(int from, int to) {
      Long latency = matched == 0 ? null : Math.round(latencies / (double) matched);
      Long roundTrip = roundTrips == 0 ? null : Math.round(roundTripNanos / (double) roundTrips);
      return new MatrixCell(from, to, messages, bytes, latency, roundTrips, roundTrip);
    }
  }

  @Override
  public MatrixAnswer answer(Workspace workspace) {
    TracedRun run = workspace.subject(scope.subject()).requireTrace();
    List<Traffic> traffic = run.traffic(scope);
    MatrixAxis axis = new MatrixAxis(run.trace(), traffic, by);
    MatrixBlock shown = block == null ? new MatrixBlock(0, 0, axis.size()) : block;
    int group = Math.max(1, Math.ceilDiv(shown.size, MOST_CELLS_A_SIDE));
    List<MatrixHead> senders = axis.heads(shown.from, shown.size, group);
    List<MatrixHead> receivers = axis.heads(shown.to, shown.size, group);
    Map<Integer, Sum> sums = new TreeMap<>();
    for (Traffic pair : traffic) {
      int from = head(senders, axis.place(pair.from()), group);
      int to = head(receivers, axis.place(pair.to()), group);
      if (from >= 0 && to >= 0) {
        sums.computeIfAbsent(from * receivers.size() + to, _ -> new Sum()).add(pair);
      }
    }
    var placement = run.placement(scope);
    return new MatrixAnswer(
        group,
        senders,
        receivers,
        sums.entrySet().stream()
            .map(
                it ->
                    it.getValue()
                        .cell(it.getKey() / receivers.size(), it.getKey() % receivers.size()))
            .toList(),
        placement.hosts(),
        placement.bytesWithin(),
        placement.bytesBetween(),
        placement.better() == null ? null : placement.better().bytesBetween());
  }

  private static int head(List<MatrixHead> heads, int place, int group) {
    return heads.isEmpty() || place < heads.getFirst().first || place > heads.getLast().last
        ? -1
        : (place - heads.getFirst().first) / group;
  }
}
