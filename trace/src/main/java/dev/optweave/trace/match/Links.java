package dev.optweave.trace.match;

import dev.optweave.trace.Calls;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.column.Longs;
import dev.optweave.trace.column.Order;
import java.util.List;
import java.util.function.LongUnaryOperator;

/**
 * Ties each event among threads to the one that it answers: the latest before it, on the same key,
 * of the kind that {@link EventKind#source} names.
 */
public final class Links {
  private final Trace trace;
  private final Partners.Builder sources;
  private long latest = EventId.NONE;
  private long beforeLatest = EventId.NONE;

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
    LongUnaryOperator key = Merged.byId(trace, (lane, row) -> lane.syncs().key(row));
    LongUnaryOperator owner =
        Merged.byId(
            trace,
            (lane, row) -> {
              EventKind kind = lane.syncs().kind(row);
              EventKind source = kind.source() instanceof EventKind answered ? answered : kind;
              long process = source == EventKind.FLOW_OUT ? -1 : processes[lane.index()];
              return process << Byte.SIZE | source.ordinal();
            });
    // At one instant, causes come before their effects.
    try (Longs events =
        Merged.of(
            trace,
            trace.lanes(),
            LaneTrace::syncs,
            (lane, row) ->
                effectiveTime(lane, row) * 2 + (lane.syncs().kind(row).source() == null ? 0 : 1))) {
      Order.sort(events, key);
      Order.sort(events, owner);
      for (long at = 0; at < events.size(); at++) {
        long event = events.get(at);
        long before = at == 0 ? event : events.get(at - 1);
        if (key.applyAsLong(event) != key.applyAsLong(before)
            || owner.applyAsLong(event) != owner.applyAsLong(before)) {
          latest = EventId.NONE;
          beforeLatest = EventId.NONE;
        }
        take(event);
      }
    }
  }

  private void take(long event) {
    if (trace.lane(EventId.lane(event)).syncs().kind(EventId.row(event)).source() == null) {
      beforeLatest = latest;
      latest = event;
    } else {
      // A step of a flow arrives and leaves at one instant, and must not answer itself.
      boolean isItself = EventId.lane(latest) == EventId.lane(event) && latest > event;
      sources.set(event, isItself ? beforeLatest : latest);
    }
  }
}
