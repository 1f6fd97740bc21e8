package dev.optweave.trace.match;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import dev.optweave.trace.Calls;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import java.util.List;

/**
 * Ties each event among threads to the one that it answers: the latest before it, on the same key,
 * of the kind that {@link EventKind#source} names.
 */
public final class Links {
  private final Trace trace;
  private final Partners.Builder sources;
  private final PairIndex owners = new PairIndex();
  private final PairIndex keys = new PairIndex();
  private final IntList latest = new IntList();
  private final IntList beforeLatest = new IntList();

  private Links(Trace trace) {
    this.trace = trace;
    sources = new Partners.Builder(trace, LaneTrace::syncs);
  }

  /** For each row of a lane's syncs, the sync that it answers. */
  public static Partners of(Trace trace) {
    Links links = new Links(trace);
    links.link();
    return links.sources.build();
  }

  /** When an event could first have an effect. A new thread may run before its creation returns. */
  public static long effectiveTime(LaneTrace lane, long row) {
    Events syncs = lane.syncs();
    long call = syncs.call(row);
    boolean ownCall = syncs.kind(row) == EventKind.THREAD_CREATE && call != Calls.NONE;
    return ownCall && lane.calls().firstChild(call) == Calls.NONE
        ? lane.calls().start(call)
        : syncs.time(row);
  }

  private void link() {
    int[] processes = new int[trace.lanes().size()];
    for (List<LaneTrace> process : trace.processes()) {
      process.forEach(lane -> processes[lane.index()] = process.getFirst().index());
    }
    // At one instant, causes come before their effects.
    long[] events =
        Merged.of(
            trace.lanes(),
            LaneTrace::syncs,
            (lane, row) ->
                effectiveTime(lane, row) * 2 + (lane.syncs().kind(row).source() == null ? 0 : 1));
    for (int at = 0; at < events.length; at++) {
      int lane = EventId.lane(events[at]);
      long row = EventId.row(events[at]);
      EventKind kind = trace.lane(lane).syncs().kind(row);
      EventKind source = kind.source() instanceof EventKind answered ? answered : kind;
      int owner =
          owners.intern(source == EventKind.FLOW_OUT ? -1 : processes[lane], source.ordinal());
      int key = keys.intern(owner, trace.lane(lane).syncs().key(row));
      if (key == latest.size()) {
        latest.add(-1);
        beforeLatest.add(-1);
      }
      if (source == kind) {
        beforeLatest.set(key, latest.get(key));
        latest.set(key, at);
      } else {
        answer(events, at, key);
      }
    }
  }

  private void answer(long[] events, int at, int key) {
    int source = latest.get(key);
    // A step of a flow arrives and leaves at one instant, and must not answer itself.
    if (source >= 0
        && EventId.lane(events[source]) == EventId.lane(events[at])
        && events[source] > events[at]) {
      source = beforeLatest.get(key);
    }
    if (source >= 0) {
      sources.set(events[at], events[source]);
    }
  }
}
