package dev.optweave.trace.analysis;

import dev.optweave.core.Parallel;
import dev.optweave.trace.Calls;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.match.EventId;
import dev.optweave.trace.match.Meetings;
import dev.optweave.trace.match.Partners;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the waits of one lane. */
final class WaitFinder {
  /** How far back in its lane the taking of a lock is looked for, from its release. */
  private static final int SYNCS_UNDER_LOCK = 64;

  private final Trace trace;
  private final LaneTrace lane;
  private final Peers peers;
  private final Waits.Builder found;

  private WaitFinder(Trace trace, LaneTrace lane, Peers peers) {
    this.trace = trace;
    this.lane = lane;
    this.peers = peers;
    found = new Waits.Builder(trace.store());
  }

  static List<Waits> find(Analysis analysis) {
    Trace trace = analysis.trace();
    Peers peers = analysis.peers();
    Partners links = analysis.links();
    Meetings barriers = Meetings.ofThreads(trace);
    return Parallel.map(
        trace.lanes().size(),
        index -> {
          WaitFinder finder = new WaitFinder(trace, trace.lane(index), peers);
          finder.findLateSenders();
          finder.findLateReceivers();
          finder.findInCollectives();
          finder.findAmongThreads(links, barriers);
          finder.offer(
              WaitKind.BARRIER,
              Finalizing.find(trace, finder.lane.calls()),
              peers.lastToFinalize());
          return finder.found.build(WaitFinder::decisive);
        });
  }

  private void findLateSenders() {
    Events receives = lane.receives();
    for (long row = 0; row < receives.size(); row++) {
      long call = receives.call(row);
      if (call != Calls.NONE && peers.sender(lane, row) instanceof Arrival send) {
        offer(
            WaitKind.LATE_SENDER,
            send.time() > lane.calls().start(call) ? call : probeBefore(call),
            send);
      }
    }
  }

  /** A program that asks for a message's size first does its waiting in MPI_Probe. */
  private long probeBefore(long receive) {
    // MPI_Get_count and a function that makes room may lie between.
    for (long row = Calls.rowOf(receive) - 1; row >= Math.max(0, Calls.rowOf(receive) - 3); row--) {
      String name = trace.regions().get(lane.calls().levelOf(receive).region(row)).name();
      if (name.startsWith("MPI_Probe") || name.startsWith("MPI_Mprobe")) {
        return Calls.id(Calls.depthOf(receive), row);
      } else if (name.startsWith("MPI_Recv") || name.startsWith("MPI_Mrecv")) {
        break;
      }
    }
    return Calls.NONE;
  }

  private void findLateReceivers() {
    Events completions = lane.sendCompletions();
    BitSet nonBlocking = new BitSet();
    for (long row = 0; row < completions.size(); row++) {
      nonBlocking.set((int) completions.key(row));
      offerLateReceiver(completions.key(row), completions.call(row));
    }
    for (int row = nonBlocking.nextClearBit(0);
        row < lane.sends().size();
        row = nonBlocking.nextClearBit(row + 1)) {
      offerLateReceiver(row, lane.sends().call(row));
    }
  }

  /** A send that returned before its receive was posted was buffered, and waited for nobody. */
  private void offerLateReceiver(long sendRow, long call) {
    if (call != Calls.NONE
        && peers.receiver(lane, sendRow) instanceof Arrival receive
        && receive.time() < lane.calls().end(call)) {
      offer(WaitKind.LATE_RECEIVER, call, receive);
    }
  }

  private void findInCollectives() {
    Events collectives = lane.collectives();
    for (long row = 0; row < collectives.size(); row++) {
      WaitKind kind =
          collectives.kind(row) == EventKind.BARRIER ? WaitKind.BARRIER : WaitKind.COLLECTIVE;
      offer(kind, collectives.call(row), peers.needed(lane, row));
    }
  }

  private void findAmongThreads(Partners links, Meetings barriers) {
    Events syncs = lane.syncs();
    for (long row = 0; row < syncs.size(); row++) {
      long call = syncs.call(row);
      long source = links.of(lane.index(), row);
      switch (syncs.kind(row)) {
        case THREAD_BARRIER ->
            offer(
                WaitKind.BARRIER,
                call,
                Arrival.of(trace, LaneTrace::syncs, barriers.needed(lane, row)));
        case LOCK_ACQUIRE -> offerHandOver(WaitKind.LOCK, call, source);
        case THREAD_JOIN -> offerHandOver(WaitKind.JOIN, call, source);
        case CONDITION_WAKE -> offerHandOver(WaitKind.CONDITION, call, source);
        default -> {}
      }
    }
  }

  private void offerHandOver(WaitKind kind, long call, long source) {
    if (source != EventId.NONE) {
      LaneTrace other = trace.lane(EventId.lane(source));
      long row = EventId.row(source);
      long causeCall = other.syncs().call(kind == WaitKind.LOCK ? taking(other.syncs(), row) : row);
      offer(kind, call, new Arrival(other.index(), other.syncs().time(row), causeCall));
    }
  }

  /** The row at which a lock was taken, or else that of its release. */
  private static long taking(Events syncs, long release) {
    for (long row = release - 1; row >= Math.max(0, release - SYNCS_UNDER_LOCK); row--) {
      if (syncs.kind(row) == EventKind.LOCK_ACQUIRE && syncs.key(row) == syncs.key(release)) {
        return row;
      }
    }
    return release;
  }

  private void offer(WaitKind kind, long call, @Nullable Arrival cause) {
    if (cause == null || cause.lane() == lane.index() || !trace.canWaitIn(lane, call)) {
      return;
    }
    long start = lane.calls().start(call);
    long end = Math.min(cause.time(), lane.calls().end(call));
    // A cause just after the call's end is a clock's error. One long after it held nothing up.
    if (end > start && cause.time() - end <= end - start) {
      found.add(new Wait(kind, start, end, call, cause.lane(), cause.call()));
    }
  }

  /**
   * A call that needs several things waits for the last. But a trace doesn't say which sends were
   * buffered, so a late sender that explains half of the wait is believed before a late receiver.
   */
  private static Wait decisive(Wait known, Wait other) {
    boolean doubtful =
        known.kind() == WaitKind.LATE_SENDER && other.kind() == WaitKind.LATE_RECEIVER;
    return other.nanos() > (doubtful ? 2 : 1) * known.nanos() ? other : known;
  }
}
