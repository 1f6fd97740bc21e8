package dev.optweave.trace.analysis;

import dev.optweave.core.Parallel;
import dev.optweave.trace.Calls;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.match.EventId;
import dev.optweave.trace.match.Meetings;
import dev.optweave.trace.match.Messages;
import dev.optweave.trace.match.Partners;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds the waits of one lane. */
final class WaitFinder {
  /** How far back in its lane the taking of a lock is looked for, from its release. */
  private static final int SYNCS_UNDER_LOCK = 64;

  private final Trace trace;
  private final LaneTrace lane;
  private final Map<Long, Wait> byCall = new HashMap<>();

  private WaitFinder(Trace trace, LaneTrace lane) {
    this.trace = trace;
    this.lane = lane;
  }

  static List<Waits> find(Analysis analysis) {
    Trace trace = analysis.trace();
    Messages messages = analysis.messages();
    Partners links = analysis.links();
    Partners collectives = Meetings.ofRanks(trace);
    Partners barriers = Meetings.ofThreads(trace);
    Finalizing finalizing = new Finalizing(trace);
    return Parallel.map(
        trace.lanes().size(),
        index -> {
          WaitFinder finder = new WaitFinder(trace, trace.lane(index));
          finder.findLateSenders(messages);
          finder.findLateReceivers(messages);
          finder.findInCollectives(collectives);
          finder.findAmongThreads(links, barriers);
          finder.findAtEnd(finalizing);
          return new Waits(finder.byCall.values(), trace.store());
        });
  }

  private void findLateSenders(Messages messages) {
    Events receives = lane.receives();
    for (long row = 0; row < receives.size(); row++) {
      long send = messages.sendOf(lane.index(), row);
      long call = receives.call(row);
      if (send != EventId.NONE && call != Calls.NONE) {
        LaneTrace sender = trace.lane(EventId.lane(send));
        long arrival = Meetings.arrival(trace, sender, sender.sends(), EventId.row(send));
        long waiting = arrival > lane.calls().start(call) ? call : probeBefore(call);
        offer(
            WaitKind.LATE_SENDER, waiting, arrival, sender, sender.sends().call(EventId.row(send)));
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

  private void findLateReceivers(Messages messages) {
    Events completions = lane.sendCompletions();
    BitSet nonBlocking = new BitSet();
    for (long row = 0; row < completions.size(); row++) {
      nonBlocking.set((int) completions.key(row));
      offerLateReceiver(messages, completions.key(row), completions.call(row));
    }
    for (int row = nonBlocking.nextClearBit(0);
        row < lane.sends().size();
        row = nonBlocking.nextClearBit(row + 1)) {
      offerLateReceiver(messages, row, lane.sends().call(row));
    }
  }

  /** A send that returned before its receive was posted was buffered, and waited for nobody. */
  private void offerLateReceiver(Messages messages, long sendRow, long call) {
    long receive = messages.receiveOf(lane.index(), sendRow);
    if (receive != EventId.NONE && call != Calls.NONE) {
      LaneTrace receiver = trace.lane(EventId.lane(receive));
      long row = EventId.row(receive);
      long arrival = Meetings.arrival(trace, receiver, receiver.receives(), row);
      if (arrival < lane.calls().end(call)) {
        offer(
            WaitKind.LATE_RECEIVER, call, arrival, receiver, receiver.receives().postingCall(row));
      }
    }
  }

  private void findInCollectives(Partners needed) {
    Events collectives = lane.collectives();
    for (long row = 0; row < collectives.size(); row++) {
      WaitKind kind =
          collectives.kind(row) == EventKind.BARRIER ? WaitKind.BARRIER : WaitKind.COLLECTIVE;
      offerMeeting(
          kind, collectives.call(row), needed.of(lane.index(), row), LaneTrace::collectives);
    }
  }

  private void offerMeeting(
      WaitKind kind, long call, long needed, Function<LaneTrace, Events> table) {
    if (needed != EventId.NONE) {
      LaneTrace other = trace.lane(EventId.lane(needed));
      Events events = table.apply(other);
      long row = EventId.row(needed);
      offer(
          kind, call, Meetings.arrival(trace, other, events, row), other, events.postingCall(row));
    }
  }

  private void findAmongThreads(Partners links, Partners barriers) {
    Events syncs = lane.syncs();
    for (long row = 0; row < syncs.size(); row++) {
      long call = syncs.call(row);
      long source = links.of(lane.index(), row);
      switch (syncs.kind(row)) {
        case THREAD_BARRIER ->
            offerMeeting(WaitKind.BARRIER, call, barriers.of(lane.index(), row), LaneTrace::syncs);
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
      offer(kind, call, other.syncs().time(row), other, causeCall);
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

  private void findAtEnd(Finalizing finalizing) {
    if (finalizing.lastLane() >= 0) {
      LaneTrace last = trace.lane(finalizing.lastLane());
      long lastCall = finalizing.call(last.index());
      offer(
          WaitKind.BARRIER,
          finalizing.call(lane.index()),
          last.calls().start(lastCall),
          last,
          lastCall);
    }
  }

  private void offer(WaitKind kind, long call, long causeTime, LaneTrace cause, long causeCall) {
    if (cause.index() == lane.index() || !trace.canWaitIn(lane, call)) {
      return;
    }
    long start = lane.calls().start(call);
    long end = Math.min(causeTime, lane.calls().end(call));
    // A cause just after the call's end is a clock's error. One long after it held nothing up.
    if (end > start && causeTime - end <= end - start) {
      byCall.merge(
          call, new Wait(kind, start, end, call, cause.index(), causeCall), WaitFinder::decisive);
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
