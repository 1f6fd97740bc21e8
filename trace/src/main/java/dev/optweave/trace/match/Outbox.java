package dev.optweave.trace.match;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import java.util.List;

/** The sends of one process, in a queue for each receiver, communicator and tag. */
final class Outbox {
  private final PairIndex addresses = new PairIndex();
  private final PairIndex channels = new PairIndex();
  private final long[] sends;
  private final int[] following;
  private final int[] heads;

  Outbox(Trace trace, List<LaneTrace> process) {
    sends = Merged.of(process, LaneTrace::sends, (lane, row) -> lane.sends().time(row));
    following = new int[sends.length];
    IntList firsts = new IntList();
    for (int at = sends.length - 1; at >= 0; at--) {
      Events table = trace.lane(EventId.lane(sends[at])).sends();
      long row = EventId.row(sends[at]);
      int channel =
          channels.intern(addresses.intern(table.peer(row), table.key(row)), table.tag(row));
      if (channel == firsts.size()) {
        firsts.add(-1);
      }
      following[at] = firsts.get(channel);
      firsts.set(channel, at);
    }
    heads = firsts.toArray();
  }

  /** Removes the oldest send of a queue. Different receivers may do so at once. */
  long take(int receiver, long communicator, int tag) {
    int channel = channels.find(addresses.find(receiver, communicator), tag);
    if (channel < 0 || heads[channel] < 0) {
      return EventId.NONE;
    }
    int at = heads[channel];
    heads[channel] = following[at];
    return sends[at];
  }
}
