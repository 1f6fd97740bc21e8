package dev.optweave.trace.analysis;

import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.match.Deliveries;
import org.jspecify.annotations.Nullable;

/**
 * What a lane's analysis must know of other ranks. They lie in the same trace, or were read by
 * other machines. An arrival is null where there was none.
 */
public interface Peers {
  Deliveries deliveries();

  @Nullable Arrival sender(LaneTrace lane, long receiveRow);

  @Nullable Arrival receiver(LaneTrace lane, long sendRow);

  /** The last to arrive of those that a collective needed. */
  @Nullable Arrival needed(LaneTrace lane, long collectiveRow);

  @Nullable Arrival lastToFinalize();

  /** Of the call of an arrival. */
  int region(int lane, long call);

  int site(int lane, long call);
}
