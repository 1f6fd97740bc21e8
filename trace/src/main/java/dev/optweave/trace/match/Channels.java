package dev.optweave.trace.match;

import dev.optweave.core.Parallel;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Trace;
import dev.optweave.trace.column.Longs;
import dev.optweave.trace.column.Order;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The sends or the receives of each traced rank, in a row for each peer, communicator and tag. In
 * such a channel, messages don't overtake one another and go to the receives in the order in which
 * those were posted, so its nth send belongs to its nth receive.
 */
public final class Channels implements AutoCloseable {
  private record Range(long first, long limit) {}

  private static final Range NONE = new Range(0, 0);

  private final Trace trace;
  private final Events[] tables;
  private final Longs ids;
  private final Map<Integer, Range> byRank = new HashMap<>();

  public Channels(Trace trace, Function<LaneTrace, Events> table) {
    this.trace = trace;
    tables = trace.lanes().stream().map(table).toArray(Events[]::new);
    ids = trace.store().scratch().longs();
    for (List<LaneTrace> process : tracedRanks(trace)) {
      long first = ids.size();
      Merged.addAll(ids, process, table);
      byRank.put(process.getFirst().lane().rank(), new Range(first, ids.size()));
    }
    List<Range> ranges = List.copyOf(byRank.values());
    Parallel.forEach(ranges.size(), i -> sort(ranges.get(i)));
  }

  /** The processes that have a rank, and whose events were kept. */
  public static List<List<LaneTrace>> tracedRanks(Trace trace) {
    return trace.processes().stream()
        .filter(process -> process.getFirst().lane().rank() >= 0)
        .filter(
            process ->
                process.stream()
                    .anyMatch(
                        lane ->
                            lane.life() != null
                                && !lane.problems().containsKey(Problem.TOTALS_ONLY)))
        .toList();
  }

  /** The places of all ranks' events count from 0 to this. */
  public long size() {
    return ids.size();
  }

  /** The {@link EventId} at a place. */
  public long event(long at) {
    return ids.get(at);
  }

  public int rank(long at) {
    return trace.lane(EventId.lane(ids.get(at))).lane().rank();
  }

  public int peer(long at) {
    return table(ids.get(at)).peer(EventId.row(ids.get(at)));
  }

  public long communicator(long at) {
    return table(ids.get(at)).key(EventId.row(ids.get(at)));
  }

  public int tag(long at) {
    return table(ids.get(at)).tag(EventId.row(ids.get(at)));
  }

  /** The place of a channel's first event. If it has none, that is also its {@link #limit}. */
  public long first(int rank, int peer, long communicator, int tag) {
    return search(rank, address(peer, tag), communicator, 0);
  }

  /** The place after a channel's last event. */
  public long limit(int rank, int peer, long communicator, int tag) {
    return search(rank, address(peer, tag), communicator, 1);
  }

  /** The {@link EventId} of one event of a channel, counted from 0; none if it has too few. */
  public long nth(int rank, int peer, long communicator, int tag, long nth) {
    long at = first(rank, peer, communicator, tag) + nth;
    boolean has =
        at < limit(rank)
            && address(ids.get(at)) == address(peer, tag)
            && communicator(at) == communicator;
    return has ? ids.get(at) : EventId.NONE;
  }

  @Override
  public void close() {
    ids.close();
  }

  long first(int rank) {
    return byRank.getOrDefault(rank, NONE).first;
  }

  long limit(int rank) {
    return byRank.getOrDefault(rank, NONE).limit;
  }

  /** The first place that compares with the channel as this bound or more. */
  private long search(int rank, long address, long communicator, int bound) {
    long low = first(rank);
    long high = limit(rank);
    while (low < high) {
      long middle = (low + high) >>> 1;
      int order = Long.compare(address(ids.get(middle)), address);
      if ((order != 0 ? order : Long.compare(communicator(middle), communicator)) < bound) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private void sort(Range range) {
    Order.sort(ids, range.first, range.limit, id -> table(id).postTime(EventId.row(id)));
    Order.sort(ids, range.first, range.limit, id -> table(id).key(EventId.row(id)));
    Order.sort(ids, range.first, range.limit, this::address);
  }

  private Events table(long id) {
    return tables[EventId.lane(id)];
  }

  private long address(long id) {
    return address(table(id).peer(EventId.row(id)), table(id).tag(EventId.row(id)));
  }

  private static long address(int peer, int tag) {
    return (long) peer << Integer.SIZE | Integer.toUnsignedLong(tag);
  }
}
