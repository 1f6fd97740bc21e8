package dev.optweave.trace.match;

import dev.optweave.core.Parallel;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Trace;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Matches sends with receives as MPI does: between two ranks, messages of one communicator and tag
 * don't overtake one another, and go to the receives in the order in which those were posted.
 */
public final class Messages {
  private final Partners receives;
  private final Partners sends;
  private final Map<Problem, Long> problems = new EnumMap<>(Problem.class);

  public Messages(Trace trace) {
    List<List<LaneTrace>> ranks =
        trace.processes().stream().filter(it -> rank(it) >= 0 && isTraced(it)).toList();
    Map<Integer, Outbox> outboxes = new ConcurrentHashMap<>();
    Parallel.forEach(
        ranks.size(), i -> outboxes.put(rank(ranks.get(i)), new Outbox(trace, ranks.get(i))));
    Partners.Builder toReceives = new Partners.Builder(trace, LaneTrace::sends);
    Partners.Builder toSends = new Partners.Builder(trace, LaneTrace::receives);
    Parallel.forEach(ranks.size(), i -> match(trace, ranks.get(i), outboxes, toReceives, toSends));
    receives = toReceives.build();
    sends = toSends.build();
    Parallel.forEach(trace.lanes().size(), i -> check(trace, trace.lane(i), outboxes.keySet()));
  }

  /** The {@link EventId} of the receive that took a send. */
  public long receiveOf(int lane, long sendRow) {
    return receives.of(lane, sendRow);
  }

  /** The {@link EventId} of the send that a receive took. */
  public long sendOf(int lane, long receiveRow) {
    return sends.of(lane, receiveRow);
  }

  public Map<Problem, Long> problems() {
    return problems;
  }

  private static int rank(List<LaneTrace> process) {
    return process.getFirst().lane().rank();
  }

  private static boolean isTraced(List<LaneTrace> process) {
    return process.stream()
        .anyMatch(lane -> lane.life() != null && !lane.problems().containsKey(Problem.TOTALS_ONLY));
  }

  private static void match(
      Trace trace,
      List<LaneTrace> process,
      Map<Integer, Outbox> outboxes,
      Partners.Builder toReceives,
      Partners.Builder toSends) {
    int rank = rank(process);
    for (long receive :
        Merged.of(process, LaneTrace::receives, (lane, row) -> lane.receives().postTime(row))) {
      Events table = trace.lane(EventId.lane(receive)).receives();
      long row = EventId.row(receive);
      Outbox outbox = outboxes.get(table.peer(row));
      long send = outbox == null ? EventId.NONE : outbox.take(rank, table.key(row), table.tag(row));
      if (send != EventId.NONE) {
        toReceives.set(send, receive);
        toSends.set(receive, send);
      }
    }
  }

  private void check(Trace trace, LaneTrace lane, Set<Integer> tracedRanks) {
    for (long row = 0; row < lane.sends().size(); row++) {
      long receive = receiveOf(lane.index(), row);
      if (receive == EventId.NONE) {
        count(lane.sends().peer(row), tracedRanks, Problem.UNMATCHED_SEND);
      } else if (trace.lane(EventId.lane(receive)).receives().time(EventId.row(receive))
          < lane.sends().time(row)) {
        count(Problem.BACKWARD_MESSAGE);
      }
    }
    for (long row = 0; row < lane.receives().size(); row++) {
      if (sendOf(lane.index(), row) == EventId.NONE) {
        count(lane.receives().peer(row), tracedRanks, Problem.UNMATCHED_RECEIVE);
      }
    }
  }

  private void count(int peer, Set<Integer> tracedRanks, Problem unmatched) {
    count(tracedRanks.contains(peer) ? unmatched : Problem.UNTRACED_PEER);
  }

  private synchronized void count(Problem problem) {
    problems.merge(problem, 1L, Long::sum);
  }
}
