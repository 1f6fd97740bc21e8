package dev.optweave.trace.analysis;

import dev.optweave.core.Parallel;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Slice;
import dev.optweave.trace.UnlistedMessages;
import dev.optweave.trace.match.Deliveries;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** What one rank sent to another. A message counts where and when it is sent. */
public final class Traffic {
  private final int from;
  private final int to;
  private final Durations latencies = new Durations();
  private final Durations roundTrips = new Durations();
  private long count;
  private long bytes;
  private long oneSidedCount;
  private long oneSidedBytes;

  private Traffic(int from, int to) {
    this.from = from;
    this.to = to;
  }

  public Traffic(
      int from,
      int to,
      long count,
      long bytes,
      long oneSidedCount,
      long oneSidedBytes,
      Durations latencies,
      Durations roundTrips) {
    this(from, to);
    this.count = count;
    this.bytes = bytes;
    this.oneSidedCount = oneSidedCount;
    this.oneSidedBytes = oneSidedBytes;
    this.latencies.addAll(latencies);
    this.roundTrips.addAll(roundTrips);
  }

  /** All that one lane sent in the whole run, by receiver. */
  public static List<Traffic> sentBy(Analysis analysis, LaneTrace lane) {
    Sender sender = new Sender(analysis.peers().deliveries(), Slice.whole(analysis.trace()));
    sender.add(lane, _ -> true);
    return List.copyOf(sender.byReceiver.values());
  }

  /** All that a slice's lanes sent, and that was sent to their ranks; by sender and receiver. */
  public static List<Traffic> of(Analysis analysis, Slice slice) {
    Deliveries deliveries = analysis.peers().deliveries();
    BitSet lanes = slice.laneSet();
    Set<Integer> ranks =
        slice.lanes().stream().map(it -> it.lane().rank()).collect(Collectors.toSet());
    List<List<LaneTrace>> processes = analysis.trace().processes();
    return Parallel.map(
            processes.size(),
            i -> {
              Sender sender = new Sender(deliveries, slice);
              for (LaneTrace lane : processes.get(i)) {
                IntPredicate wanted = peer -> lanes.get(lane.index()) || ranks.contains(peer);
                if (analysis.trace().digest() instanceof Digest digest) {
                  sender.addTotals(lane, digest.totals(lane, slice).traffic(), wanted);
                } else {
                  sender.add(lane, wanted);
                }
              }
              return sender.byReceiver.values();
            })
        .stream()
        .flatMap(Collection::stream)
        .toList();
  }

  /** A world rank, or -1 if it is unknown. */
  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  public long count() {
    return count;
  }

  public long bytes() {
    return bytes;
  }

  /** Puts, gets and accumulates, which count for the rank that called them. */
  public long oneSidedCount() {
    return oneSidedCount;
  }

  public long oneSidedBytes() {
    return oneSidedBytes;
  }

  /** From a send until its receive completed, for the messages that were matched. */
  public Durations latencies() {
    return latencies;
  }

  /** From a request until its reply was received. */
  public Durations roundTrips() {
    return roundTrips;
  }

  /** Sums what the lanes of one process sent. */
  private static final class Sender {
    final Map<Integer, Traffic> byReceiver = new TreeMap<>();

    private final Deliveries deliveries;
    private final Slice slice;

    Sender(Deliveries deliveries, Slice slice) {
      this.deliveries = deliveries;
      this.slice = slice;
    }

    void add(LaneTrace lane, IntPredicate wanted) {
      addSends(lane, wanted);
      Events transfers = lane.transfers();
      long limit = transfers.firstFrom(slice.window().end());
      for (long row = transfers.firstFrom(slice.window().start()); row < limit; row++) {
        if (transfers.peer(row) >= 0 && wanted.test(transfers.peer(row))) {
          Traffic traffic = to(lane, transfers.peer(row));
          traffic.oneSidedCount++;
          traffic.oneSidedBytes += transfers.bytes(row);
        }
      }
      for (UnlistedMessages unlisted : lane.unlistedMessages()) {
        if (slice.isWholeRun() && unlisted.count() > 0 && wanted.test(unlisted.receiver())) {
          Traffic traffic = to(lane, unlisted.receiver());
          traffic.count += unlisted.count();
          traffic.bytes += unlisted.bytes();
        }
      }
      RoundTrips.find(
          deliveries,
          lane,
          slice.window(),
          (peer, nanos) -> {
            if (wanted.test(peer)) {
              to(lane, peer).roundTrips.add(nanos);
            }
          });
    }

    void addTotals(LaneTrace lane, List<Traffic> totals, IntPredicate wanted) {
      for (Traffic more : totals) {
        if (wanted.test(more.to)) {
          Traffic traffic = to(lane, more.to);
          traffic.count += more.count;
          traffic.bytes += more.bytes;
          traffic.oneSidedCount += more.oneSidedCount;
          traffic.oneSidedBytes += more.oneSidedBytes;
          traffic.latencies.addAll(more.latencies);
          traffic.roundTrips.addAll(more.roundTrips);
        }
      }
    }

    private void addSends(LaneTrace lane, IntPredicate wanted) {
      Events sends = lane.sends();
      long limit = sends.firstFrom(slice.window().end());
      for (long row = sends.firstFrom(slice.window().start()); row < limit; row++) {
        if (wanted.test(sends.peer(row))) {
          Traffic traffic = to(lane, sends.peer(row));
          traffic.count++;
          traffic.bytes += sends.bytes(row);
          long arrived = deliveries.received(lane.index(), row);
          if (arrived != Deliveries.NEVER) {
            traffic.latencies.add(Math.max(0, arrived - sends.time(row)));
          }
        }
      }
    }

    private Traffic to(LaneTrace lane, int receiver) {
      Traffic known = byReceiver.get(receiver);
      if (known == null) {
        known = new Traffic(lane.lane().rank(), receiver);
        byReceiver.put(receiver, known);
      }
      return known;
    }
  }
}
