package dev.optweave.spark;

import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.analysis.Arrival;
import dev.optweave.trace.analysis.Peers;
import dev.optweave.trace.match.Channels;
import dev.optweave.trace.match.Deliveries;
import dev.optweave.trace.match.EventId;
import dev.optweave.trace.match.Meetings;
import dev.optweave.trace.match.PerEvent;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The other ends of a group's messages and collectives, as the shuffle brought them. */
final class ShuffledPeers implements Peers, Deliveries {
  /** The other end of each send, or of each receive. */
  private final class OtherEnds {
    private final Channels channels;
    private final PerEvent times;
    private final PerEvent lanesPlusOne;
    private final PerEvent arrivals;
    private final PerEvent calls;

    OtherEnds(Function<LaneTrace, Events> table) {
      channels = new Channels(group.trace, table);
      times = new PerEvent(group.trace, table);
      lanesPlusOne = new PerEvent(group.trace, table);
      arrivals = new PerEvent(group.trace, table);
      calls = new PerEvent(group.trace, table);
    }

    void match(MessageEnds ends) {
      ends.forEach(
          (communicator, tag, nth, time, arrival) -> {
            long event =
                channels.nth(/* rank= */ ends.peer, /* peer= */ ends.rank, communicator, tag, nth);
            if (event != EventId.NONE) {
              times.set(event, time);
              lanesPlusOne.set(event, group.local(arrival.lane()) + 1L);
              arrivals.set(event, arrival.time());
              calls.set(event, arrival.call());
            }
          });
    }

    long time(int lane, long row) {
      long event = EventId.of(lane, row);
      return lanesPlusOne.get(event) == 0 ? NEVER : times.get(event);
    }

    @Nullable Arrival arrival(int lane, long row) {
      long event = EventId.of(lane, row);
      int other = (int) lanesPlusOne.get(event) - 1;
      return other < 0 ? null : new Arrival(other, arrivals.get(event), calls.get(event));
    }
  }

  private final Group group;
  private final OtherEnds ofSends;
  private final OtherEnds ofReceives;
  private final Meetings meetings;
  private final Map<Long, Long> firstMeetings = new HashMap<>();
  private final Map<Attendance.Key, Attendance> attendance = new HashMap<>();
  private final @Nullable Arrival lastToFinalize;

  ShuffledPeers(Group group, Survey survey) {
    this.group = group;
    ofSends = new OtherEnds(LaneTrace::sends);
    ofReceives = new OtherEnds(LaneTrace::receives);
    meetings = Meetings.ofRanks(group.trace);
    meetings.rounds().forEach(round -> firstMeetings.put(round.key(), round.first()));
    lastToFinalize = local(survey.lastToFinalize());
  }

  void take(MessageEnds ends) {
    (ends.areSends ? ofReceives : ofSends).match(ends);
  }

  void take(Attendance answer) {
    attendance.put(answer.key, answer);
  }

  @Override
  public Deliveries deliveries() {
    return this;
  }

  @Override
  public long received(int lane, long sendRow) {
    return ofSends.time(lane, sendRow);
  }

  @Override
  public long sent(int lane, long receiveRow) {
    return ofReceives.time(lane, receiveRow);
  }

  @Override
  public @Nullable Arrival sender(LaneTrace lane, long receiveRow) {
    return ofReceives.arrival(lane.index(), receiveRow);
  }

  @Override
  public @Nullable Arrival receiver(LaneTrace lane, long sendRow) {
    return ofSends.arrival(lane.index(), sendRow);
  }

  @Override
  public @Nullable Arrival needed(LaneTrace lane, long collectiveRow) {
    long communicator = lane.collectives().key(collectiveRow);
    long ordinal =
        meetings.number(lane.index(), collectiveRow)
            - Objects.requireNonNull(firstMeetings.get(communicator));
    Attendance all =
        Objects.requireNonNull(attendance.get(Attendance.keyOf(communicator, ordinal)));
    int nth = (int) (ordinal - all.key.first());
    return local(
        switch (meetings.need(lane, collectiveRow)) {
          case NOBODY -> null;
          case ROOT -> all.get(nth, Attendance.Role.ROOT);
          case LAST -> all.get(nth, Attendance.Role.LAST);
          case LOWER ->
              Attendance.later(
                  all.get(nth, Attendance.Role.LOWER),
                  group.export(LaneTrace::collectives, meetings.needed(lane, collectiveRow)));
        });
  }

  @Override
  public @Nullable Arrival lastToFinalize() {
    return lastToFinalize;
  }

  @Override
  public int region(int lane, long call) {
    return ForeignCall.is(call)
        ? ForeignCall.region(call)
        : group.trace.lane(lane).calls().region(call);
  }

  @Override
  public int site(int lane, long call) {
    return ForeignCall.is(call)
        ? ForeignCall.site(call)
        : group.trace.lane(lane).calls().site(call);
  }

  private @Nullable Arrival local(@Nullable Arrival arrival) {
    return arrival == null
        ? null
        : new Arrival(group.local(arrival.lane()), arrival.time(), arrival.call());
  }
}
