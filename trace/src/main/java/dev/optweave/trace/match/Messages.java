package dev.optweave.trace.match;

import dev.optweave.core.Parallel;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Trace;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Matches the sends of a trace with its receives, as MPI does; see {@link Channels}. */
public final class Messages implements Deliveries {
  private final Trace trace;
  private final Partners receives;
  private final Partners sends;
  private final Map<Problem, Long> problems = new EnumMap<>(Problem.class);

  public Messages(Trace trace) {
    this.trace = trace;
    List<Integer> ranks =
        Channels.tracedRanks(trace).stream().map(it -> it.getFirst().lane().rank()).toList();
    Partners.Builder toReceives = new Partners.Builder(trace, LaneTrace::sends);
    Partners.Builder toSends = new Partners.Builder(trace, LaneTrace::receives);
    try (Channels sent = new Channels(trace, LaneTrace::sends);
        Channels received = new Channels(trace, LaneTrace::receives)) {
      Parallel.forEach(ranks.size(), i -> match(ranks.get(i), sent, received, toReceives, toSends));
    }
    receives = toReceives.build();
    sends = toSends.build();
    Set<Integer> traced = new HashSet<>(ranks);
    Parallel.map(trace.lanes().size(), i -> problems(trace.lane(i), traced))
        .forEach(found -> found.forEach((it, count) -> problems.merge(it, count, Long::sum)));
  }

  /** The {@link EventId} of the receive that took a send. */
  public long receiveOf(int lane, long sendRow) {
    return receives.of(lane, sendRow);
  }

  /** The {@link EventId} of the send that a receive took. */
  public long sendOf(int lane, long receiveRow) {
    return sends.of(lane, receiveRow);
  }

  @Override
  public long received(int lane, long sendRow) {
    long id = receiveOf(lane, sendRow);
    return id == EventId.NONE
        ? NEVER
        : trace.lane(EventId.lane(id)).receives().time(EventId.row(id));
  }

  @Override
  public long sent(int lane, long receiveRow) {
    long id = sendOf(lane, receiveRow);
    return id == EventId.NONE ? NEVER : trace.lane(EventId.lane(id)).sends().time(EventId.row(id));
  }

  public Map<Problem, Long> problems() {
    return problems;
  }

  private static void match(
      int receiver,
      Channels sent,
      Channels received,
      Partners.Builder toReceives,
      Partners.Builder toSends) {
    for (long at = received.first(receiver), limit; at < received.limit(receiver); at = limit) {
      int sender = received.peer(at);
      long communicator = received.communicator(at);
      int tag = received.tag(at);
      limit = received.limit(receiver, sender, communicator, tag);
      long send = sent.first(sender, receiver, communicator, tag);
      long count = Math.min(limit - at, sent.limit(sender, receiver, communicator, tag) - send);
      for (long nth = 0; nth < count; nth++) {
        toReceives.set(sent.event(send + nth), received.event(at + nth));
        toSends.set(received.event(at + nth), sent.event(send + nth));
      }
    }
  }
}
