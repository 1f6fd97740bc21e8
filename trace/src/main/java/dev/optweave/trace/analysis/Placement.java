package dev.optweave.trace.analysis;

import dev.optweave.core.Interned;
import dev.optweave.core.RankGraph;
import dev.optweave.trace.Trace;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that ranks sent within and between hosts.
 *
 * @param hosts how many there are
 * @param better null unless a placement was found that saves enough to matter
 */
public record Placement(int hosts, long bytesWithin, long bytesBetween, @Nullable Better better) {
  /** Each host keeps its number of ranks. */
  public record Better(long bytesBetween, Map<Integer, String> hostsByRank) {}

  private static final double WORTHWHILE_SAVING = 0.05;

  /** Traffic with a rank whose host is unknown is left out. */
  public static Placement of(Trace trace, List<Traffic> traffic) {
    Map<Integer, String> placed = trace.hostsByRank();
    int[] ranks = placed.keySet().stream().mapToInt(it -> it).toArray();
    Interned<String> hosts = new Interned<>();
    int[] now = placed.values().stream().mapToInt(hosts::intern).toArray();
    RankGraph graph = new RankGraph(ranks.length);
    long total = 0;
    for (Traffic pair : traffic) {
      int from = Arrays.binarySearch(ranks, pair.from());
      int to = Arrays.binarySearch(ranks, pair.to());
      if (from >= 0 && to >= 0) {
        graph.add(from, to, pair.bytes() + pair.oneSidedBytes());
        total += pair.bytes() + pair.oneSidedBytes();
      }
    }
    long between = graph.cut(now);
    int[] best = between == 0 ? now : graph.improve(now, hosts.list().size());
    Better better = null;
    if (graph.cut(best) < (double) between * (1 - WORTHWHILE_SAVING)) {
      for (int i = 0; i < ranks.length; i++) {
        placed.put(ranks[i], hosts.list().get(best[i]));
      }
      better = new Better(graph.cut(best), placed);
    }
    return new Placement(hosts.list().size(), total - between, between, better);
  }
}
