package dev.optweave.trace;

import dev.optweave.trace.column.Longs;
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

  private final Store store;
  private final Longs starts;
  private final Longs ends;
  private final Longs regions;
  private final Longs sites;

  Spans(Store store) {
    this.store = store;
    starts = store.scratch().longs();
    ends = store.scratch().longs();
    regions = store.scratch().longs();
    sites = store.scratch().longs();
  }

  void add(long start, long end, int region, int site) {
    starts.add(start);
    ends.add(Math.max(start, end));
    regions.add(region);
    sites.add(site);
  }

  /** The levels. Spans for which there is no level left are given to the sink as unlisted. */
  List<Level> pack(TraceSink sink) {
    List<Level.Builder> levels = new ArrayList<>();
    PriorityQueue<Taken> taken = new PriorityQueue<>(Comparator.comparingLong(Taken::end));
    BitSet busy = new BitSet();
    Longs order = Order.by(store.scratch(), starts.size(), starts::get);
    for (long at = 0; at < order.size(); at++) {
      long span = order.get(at);
      while (!taken.isEmpty() && taken.element().end() <= starts.get(span)) {
        busy.clear(taken.remove().level());
      }
      int free = busy.nextClearBit(0);
      if (free == Calls.MAX_DEPTH) {
        sink.problem(Problem.TOO_DEEP, 1);
        sink.unlisted(new UnlistedCalls((int) regions.get(span), 1, 0, 0));
        continue;
      }
      if (free == levels.size()) {
        levels.add(new Level.Builder(store));
      }
      busy.set(free);
      taken.add(new Taken(ends.get(span), free));
      Level.Builder level = levels.get(free);
      level.start = starts.get(span);
      level.region = (int) regions.get(span);
      level.calledWith((int) sites.get(span), 0, 0);
      level.close(ends.get(span));
    }
    List.of(order, starts, ends, regions, sites).forEach(Longs::close);
    return levels.stream().map(Level.Builder::build).toList();
  }
}
