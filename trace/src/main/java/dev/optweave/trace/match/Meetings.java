package dev.optweave.trace.match;

import dev.optweave.core.PairIndex;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Finds whom each member of a collective or a barrier needed. Members take part in those of one
 * communicator in the same order, so the nth of each is one meeting.
 */
public final class Meetings {
  private final Trace trace;
  private final Function<LaneTrace, Events> table;
  private final Partners.Builder needed;
  private final PairIndex groups = new PairIndex();
  private final PairIndex meetings = new PairIndex();
  private final List<Meeting> all = new ArrayList<>();

  private static final class Meeting {
    long last = EventId.NONE;
    long lastArrival = Long.MIN_VALUE;
    long root = EventId.NONE;
  }

  private Meetings(Trace trace, Function<LaneTrace, Events> table) {
    this.trace = trace;
    this.table = table;
    needed = new Partners.Builder(trace, table);
  }

  /** For each row of a lane's collectives, the last to arrive of those that it needed. */
  public static Partners ofRanks(Trace trace) {
    Meetings meetings = new Meetings(trace, LaneTrace::collectives);
    trace.processes().stream()
        .sorted(Comparator.comparingInt(process -> process.getFirst().lane().rank()))
        .forEach(process -> meetings.arrive(process, 0));
    return meetings.finish();
  }

  /** The same for the thread barriers among a lane's syncs. */
  public static Partners ofThreads(Trace trace) {
    Meetings meetings = new Meetings(trace, LaneTrace::syncs);
    for (List<LaneTrace> process : trace.processes()) {
      process.forEach(lane -> meetings.arrive(List.of(lane), process.getFirst().index()));
    }
    return meetings.finish();
  }

  /** When a lane got to an operation: the start of the library's call that began it, if any. */
  public static long arrival(Trace trace, LaneTrace lane, Events events, long row) {
    long call = events.postingCall(row);
    return trace.canWaitIn(lane, call) ? lane.calls().start(call) : events.postTime(row);
  }

  /** Leaves the number of its meeting in the place of each event's partner. */
  private void arrive(List<LaneTrace> member, int scope) {
    Map<Long, Integer> counts = new HashMap<>();
    for (long event : Merged.of(member, table, (lane, row) -> table.apply(lane).postTime(row))) {
      LaneTrace lane = trace.lane(EventId.lane(event));
      Events events = table.apply(lane);
      long row = EventId.row(event);
      if (!isMeeting(events.kind(row))) {
        continue;
      }
      int count = counts.merge(events.key(row), 1, Integer::sum);
      int number = meetings.intern(groups.intern(scope, events.key(row)), count);
      if (number == all.size()) {
        all.add(new Meeting());
      }
      Meeting meeting = all.get(number);
      // A scan needs only the lower ranks, which are those that have been through here.
      needed.set(event, events.kind(row) == EventKind.SCAN ? meeting.last : number);
      long arrival = arrival(trace, lane, events, row);
      if (arrival > meeting.lastArrival) {
        meeting.lastArrival = arrival;
        meeting.last = event;
      }
      if (events.peer(row) == lane.lane().rank()) {
        meeting.root = event;
      }
    }
  }

  private Partners finish() {
    for (LaneTrace lane : trace.lanes()) {
      Events events = table.apply(lane);
      for (long row = 0; row < events.size(); row++) {
        EventKind kind = events.kind(row);
        if (isMeeting(kind) && kind != EventKind.SCAN) {
          long event = EventId.of(lane.index(), row);
          Meeting meeting = all.get((int) needed.get(event));
          long other =
              switch (kind) {
                case ONE_TO_ALL -> meeting.root;
                case ALL_TO_ONE -> event == meeting.root ? meeting.last : EventId.NONE;
                default -> meeting.last;
              };
          needed.set(event, other == event ? EventId.NONE : other);
        }
      }
    }
    return needed.build();
  }

  private static boolean isMeeting(EventKind kind) {
    return switch (kind) {
      case BARRIER, ONE_TO_ALL, ALL_TO_ONE, ALL_TO_ALL, SCAN, THREAD_BARRIER -> true;
      default -> false;
    };
  }
}
