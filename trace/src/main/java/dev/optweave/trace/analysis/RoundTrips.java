package dev.optweave.trace.analysis;

import dev.optweave.core.TimeWindow;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.match.Deliveries;
import java.util.HashMap;
import java.util.Map;

/**
 * Infers requests and replies. Of two ranks, the one that sends first asks. A request has a reply
 * if the next message that comes back was sent after the request had arrived.
 */
final class RoundTrips {
  /** Takes the rank that was asked, and the time until its reply arrived. */
  @FunctionalInterface
  interface Found {
    void accept(int peer, long nanos);
  }

  private static final long ANSWERS = -2;
  private static final long NOTHING_ASKED = -1;

  private RoundTrips() {}

  /** Those whose request one lane sent within a window. */
  static void find(Deliveries deliveries, LaneTrace lane, TimeWindow window, Found found) {
    Events sends = lane.sends();
    Events receives = lane.receives();
    long limit = sends.firstFrom(window.end());
    Map<Integer, Long> requests = new HashMap<>();
    long send = 0;
    for (long row = 0; row < receives.size(); row++) {
      for (; send < limit && sends.time(send) < receives.time(row); send++) {
        if (requests.getOrDefault(sends.peer(send), NOTHING_ASKED) == NOTHING_ASKED) {
          requests.put(sends.peer(send), send);
        }
      }
      int peer = receives.peer(row);
      long request = requests.computeIfAbsent(peer, _ -> ANSWERS);
      if (request >= 0) {
        requests.put(peer, NOTHING_ASKED);
        long arrival = deliveries.received(lane.index(), request);
        if (window.contains(sends.time(request))
            && isReply(arrival, deliveries.sent(lane.index(), row))) {
          found.accept(peer, receives.time(row) - sends.time(request));
        }
      }
    }
  }

  private static boolean isReply(long arrival, long departure) {
    return arrival != Deliveries.NEVER && arrival <= departure;
  }
}
