package dev.optweave.query.usage;

import dev.optweave.core.Interned;
import dev.optweave.query.usage.MessageMatrixQuery.By;
import dev.optweave.query.usage.MessageMatrixQuery.MatrixHead;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Traffic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The ranks or the hosts along a side of the message matrix. */
final class MatrixAxis {
  private final By by;
  private final Interned<String> hosts = new Interned<>();
  private final Map<Integer, Integer> hostsByRank = new HashMap<>();
  private final int size;

  MatrixAxis(Trace trace, List<Traffic> traffic, By by) {
    this.by = by;
    int last = traffic.stream().mapToInt(Traffic::to).max().orElse(-1);
    for (LaneTrace lane : trace.lanes()) {
      if (lane.lane().rank() >= 0) {
        hostsByRank.putIfAbsent(lane.lane().rank(), hosts.intern(lane.lane().host()));
        last = Math.max(last, lane.lane().rank());
      }
    }
    size = by == By.HOST ? hosts.list().size() : Math.min(last, Integer.MAX_VALUE - 1) + 1;
  }

  int size() {
    return size;
  }

  /** Where a rank lies on the axis, or -1. */
  int place(int rank) {
    return by == By.HOST ? hostsByRank.getOrDefault(rank, -1) : rank;
  }

  List<MatrixHead> heads(int from, int count, int group) {
    List<MatrixHead> heads = new ArrayList<>();
    long end = Math.min(size, (long) from + count);
    for (long next = Math.max(0, from); next < end; next += group) {
      int first = (int) next;
      int last = (int) Math.min(end, next + group) - 1;
      if (by == By.HOST) {
        String host = hosts.list().get(first);
        heads.add(
            new MatrixHead(host.isEmpty() ? "unknown" : host, first, last, "@" + host, false));
      } else {
        boolean startsHost = group == 1 && !heads.isEmpty() && startsHost(first);
        heads.add(new MatrixHead("" + first, first, last, "" + first, startsHost));
      }
    }
    return heads;
  }

  private boolean startsHost(int rank) {
    return hostsByRank.get(rank) instanceof Integer host
        && !host.equals(hostsByRank.getOrDefault(rank - 1, host));
  }
}
