package dev.optweave.trace;

import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.trace.column.Order;
import dev.optweave.trace.column.Store;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Packs intervals that may overlap into as few levels as they fit in. */
final class Spans {
  private record Taken(long end, int level) {}

  private final LongList starts = new LongList();
  private final LongList ends = new LongList();
  private final IntList regions = new IntList();
  private final IntList sites = new IntList();

  void add(long start, long end, int region, int site) {
    starts.add(start);
    ends.add(Math.max(start, end));
    regions.add(region);
    sites.add(site);
  }

  /** The levels. Spans for which there is no level left are given to the sink as unlisted. */
  List<Level> pack(Store store, TraceSink sink) {
    List<Level.Builder> levels = new ArrayList<>();
    PriorityQueue<Taken> taken = new PriorityQueue<>(Comparator.comparingLong(Taken::end));
    BitSet busy = new BitSet();
    for (int span : Order.by(starts.toArray())) {
      while (!taken.isEmpty() && taken.element().end() <= starts.get(span)) {
        busy.clear(taken.remove().level());
      }
      int free = busy.nextClearBit(0);
      if (free == Calls.MAX_DEPTH) {
        sink.problem(Problem.TOO_DEEP, 1);
        sink.unlisted(new UnlistedCalls(regions.get(span), 1, 0, 0));
        continue;
      }
      if (free == levels.size()) {
        levels.add(new Level.Builder(store));
      }
      busy.set(free);
      taken.add(new Taken(ends.get(span), free));
      Level.Builder level = levels.get(free);
      level.start = starts.get(span);
      level.region = regions.get(span);
      level.calledWith(sites.get(span), 0, 0);
      level.close(ends.get(span));
    }
    return levels.stream().map(Level.Builder::build).toList();
  }
}
