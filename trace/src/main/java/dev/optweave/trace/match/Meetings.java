package dev.optweave.trace.match;

import dev.optweave.core.LongList;
import dev.optweave.core.PairIndex;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.column.Longs;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Finds whom each member of a collective or a barrier needed. Members take part in those of one
 * communicator in the same order, so the nth of each is one meeting.
 */
public final class Meetings {
  /** Whom a member of a meeting can't go on without. */
  public enum Need {
    NOBODY,
    ROOT,
    /** The last to arrive. */
    LAST,
    /** The last to arrive of the lower ranks. */
    LOWER
  }

  /** The meetings of one communicator, team or barrier, which are numbered in a row. */
  public record Round(long key, long first, long count) {}

  /** The lanes that take part as one, and the process within which their keys hold. */
  private record Member(List<LaneTrace> lanes, int scope) {}

  private final Trace trace;
  private final Function<LaneTrace, Events> table;
  private final PairIndex keys = new PairIndex();

  /** For each key, the number of its first meeting; and then the count of all. */
  private final long[] firsts;

  private final PerEvent numbers;

  // These three hold event ids plus 1.
  private final PerEvent lowers;
  private final Longs lasts;
  private final Longs roots;

  private Meetings(Trace trace, Function<LaneTrace, Events> table, List<Member> members) {
    this.trace = trace;
    this.table = table;
    firsts = number(members);
    numbers = new PerEvent(trace, table);
    lowers = new PerEvent(trace, table);
    lasts = trace.store().scratch().zeros(firsts[keys.size()]);
    roots = trace.store().scratch().zeros(lasts.size());
    members.forEach(this::arrive);
  }

  /** Of the lanes' collectives. */
  public static Meetings ofRanks(Trace trace) {
    return new Meetings(
        trace,
        LaneTrace::collectives,
        trace.processes().stream()
            .sorted(Comparator.comparingInt(process -> process.getFirst().lane().rank()))
            .map(process -> new Member(process, 0))
            .toList());
  }

  /** Of the thread barriers among the lanes' syncs. */
  public static Meetings ofThreads(Trace trace) {
    return new Meetings(
        trace,
        LaneTrace::syncs,
        trace.processes().stream()
            .flatMap(all -> all.stream().map(it -> new Member(List.of(it), all.getFirst().index())))
            .toList());
  }

  /** When a lane got to an operation: the start of the library's call that began it, if any. */
  public static long arrival(Trace trace, LaneTrace lane, Events events, long row) {
    long call = events.postingCall(row);
    return trace.canWaitIn(lane, call) ? lane.calls().start(call) : events.postTime(row);
  }

  public List<Round> rounds() {
    return IntStream.range(0, keys.size())
        .mapToObj(id -> new Round(keys.second(id), firsts[id], firsts[id + 1] - firsts[id]))
        .toList();
  }

  /** The meeting that an event is part of. */
  public long number(int lane, long row) {
    return numbers.get(EventId.of(lane, row));
  }

  /** The {@link EventId} of a meeting's last arrival; of several at once, the lowest rank's. */
  public long last(long meeting) {
    return lasts.get(meeting) - 1;
  }

  public long root(long meeting) {
    return roots.get(meeting) - 1;
  }

  public Need need(LaneTrace lane, long row) {
    Events events = table.apply(lane);
    return switch (events.kind(row)) {
      case ONE_TO_ALL -> Need.ROOT;
      case ALL_TO_ONE -> events.peer(row) == lane.lane().rank() ? Need.LAST : Need.NOBODY;
      case SCAN -> Need.LOWER;
      default -> Need.LAST;
    };
  }

  /** The {@link EventId} of the one that an event needed, which may be itself or none. */
  public long needed(LaneTrace lane, long row) {
    return switch (need(lane, row)) {
      case NOBODY -> EventId.NONE;
      case ROOT -> root(number(lane.index(), row));
      case LAST -> last(number(lane.index(), row));
      case LOWER -> lowers.get(EventId.of(lane.index(), row)) - 1;
    };
  }

  private long[] number(List<Member> members) {
    LongList most = new LongList();
    for (Member member : members) {
      Map<Integer, Long> counts = new HashMap<>();
      for (LaneTrace lane : member.lanes) {
        Events events = table.apply(lane);
        for (long row = 0; row < events.size(); row++) {
          if (isMeeting(events.kind(row))) {
            int id = keys.intern(member.scope, events.key(row));
            if (id == most.size()) {
              most.add(0);
            }
            most.set(id, Math.max(most.get(id), counts.merge(id, 1L, Long::sum)));
          }
        }
      }
    }
    long[] starts = new long[most.size() + 1];
    for (int id = 0; id < most.size(); id++) {
      starts[id + 1] = starts[id] + most.get(id);
    }
    return starts;
  }

  private void arrive(Member member) {
    Map<Integer, Long> counts = new HashMap<>();
    try (Longs ids =
        Merged.of(trace, member.lanes, table, (lane, row) -> table.apply(lane).postTime(row))) {
      for (long at = 0; at < ids.size(); at++) {
        long event = ids.get(at);
        LaneTrace lane = trace.lane(EventId.lane(event));
        Events events = table.apply(lane);
        long row = EventId.row(event);
        if (isMeeting(events.kind(row))) {
          int id = keys.find(member.scope, events.key(row));
          join(
              event,
              firsts[id] + counts.merge(id, 1L, Long::sum) - 1,
              events.peer(row) == lane.lane().rank());
        }
      }
    }
  }

  /** The lower ranks are those that have been through here. */
  private void join(long event, long meeting, boolean isRoot) {
    numbers.set(event, meeting);
    lowers.set(event, lasts.get(meeting));
    if (last(meeting) == EventId.NONE || arrival(event) > arrival(last(meeting))) {
      lasts.set(meeting, event + 1);
    }
    if (isRoot) {
      roots.set(meeting, event + 1);
    }
  }

  private long arrival(long event) {
    LaneTrace lane = trace.lane(EventId.lane(event));
    return arrival(trace, lane, table.apply(lane), EventId.row(event));
  }

  private static boolean isMeeting(EventKind kind) {
    return switch (kind) {
      case BARRIER, ONE_TO_ALL, ALL_TO_ONE, ALL_TO_ALL, SCAN, THREAD_BARRIER -> true;
      default -> false;
    };
  }
}
