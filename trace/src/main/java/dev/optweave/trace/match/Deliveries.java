package dev.optweave.trace.match;

import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Problem;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** When the other end of each message happened. */
public interface Deliveries {
  /** In place of a time, for a message that has no other end. */
  long NEVER = Long.MIN_VALUE;

  /** When a send's message was received. */
  long received(int lane, long sendRow);

  /** When a receive's message was sent. */
  long sent(int lane, long receiveRow);

  /** What is wrong with the messages of a lane. */
  default Map<Problem, Long> problems(LaneTrace lane, Set<Integer> tracedRanks) {
    Map<Problem, Long> problems = new EnumMap<>(Problem.class);
    for (long row = 0; row < lane.sends().size(); row++) {
      long received = received(lane.index(), row);
      if (received == NEVER) {
        boolean isTraced = tracedRanks.contains(lane.sends().peer(row));
        problems.merge(isTraced ? Problem.UNMATCHED_SEND : Problem.UNTRACED_PEER, 1L, Long::sum);
      } else if (received < lane.sends().time(row)) {
        problems.merge(Problem.BACKWARD_MESSAGE, 1L, Long::sum);
      }
    }
    for (long row = 0; row < lane.receives().size(); row++) {
      if (sent(lane.index(), row) == NEVER) {
        boolean isTraced = tracedRanks.contains(lane.receives().peer(row));
        problems.merge(isTraced ? Problem.UNMATCHED_RECEIVE : Problem.UNTRACED_PEER, 1L, Long::sum);
      }
    }
    return problems;
  }
}
