package dev.optweave.spark;

import dev.optweave.core.LongList;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.analysis.Arrival;
import dev.optweave.trace.match.Channels;
import dev.optweave.trace.match.EventId;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Function;

/** Some sends or receives of one rank with one peer, for the task that reads the peer. */
final class MessageEnds implements Letter {
  /** Takes one end, and its number among those of its channel. */
  @FunctionalInterface
  interface Visitor {
    void accept(long communicator, int tag, long nth, long time, Arrival arrival);
  }

  private static final int MOST_ENDS = 4096;
  private static final int FIELDS = 7;

  final boolean areSends;
  final int rank;
  final int peer;
  private final long[] cells;

  private MessageEnds(Group group, Channels channels, boolean areSends, long first) {
    this.areSends = areSends;
    rank = channels.rank(first);
    peer = channels.peer(first);
    Function<LaneTrace, Events> table = table(areSends);
    LongList ends = new LongList();
    long start = -1;
    for (long at = first;
        at < Math.min(channels.size(), first + MOST_ENDS)
            && channels.rank(at) == rank
            && channels.peer(at) == peer;
        at++) {
      long communicator = channels.communicator(at);
      int tag = channels.tag(at);
      if (start < 0 || communicator != channels.communicator(start) || tag != channels.tag(start)) {
        start = channels.first(rank, peer, communicator, tag);
      }
      long event = channels.event(at);
      Arrival arrival = Objects.requireNonNull(group.export(table, event));
      ends.add(communicator);
      ends.add(tag);
      ends.add(at - start);
      ends.add(table.apply(group.trace.lane(EventId.lane(event))).time(EventId.row(event)));
      ends.add(arrival.lane());
      ends.add(arrival.time());
      ends.add(arrival.call());
    }
    cells = ends.toArray();
  }

  /** All of a group's, each made when the shuffle asks for it. */
  static Iterator<MessageEnds> of(Group group, boolean areSends) {
    Channels channels = new Channels(group.trace, table(areSends));
    return new Iterator<>() {
      private long next;

      @Override
      public boolean hasNext() {
        return next < channels.size();
      }

      @Override
      public MessageEnds next() {
        MessageEnds ends = new MessageEnds(group, channels, areSends, next);
        next += ends.cells.length / FIELDS;
        return ends;
      }
    };
  }

  static Function<LaneTrace, Events> table(boolean areSends) {
    return areSends ? LaneTrace::sends : LaneTrace::receives;
  }

  void forEach(Visitor visitor) {
    for (int at = 0; at < cells.length; at += FIELDS) {
      visitor.accept(
          cells[at],
          (int) cells[at + 1],
          cells[at + 2],
          cells[at + 3],
          new Arrival((int) cells[at + 4], cells[at + 5], cells[at + 6]));
    }
  }
}
