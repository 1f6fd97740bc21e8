package dev.optweave.trace.analysis;

import dev.optweave.core.Lazy;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.match.Meetings;
import dev.optweave.trace.match.Messages;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The ranks of a trace that is here as a whole. */
final class LocalPeers implements Peers {
  private final Trace trace;
  private final Lazy<Messages> messages;
  private final Lazy<Meetings> meetings;
  private final Lazy<Optional<Arrival>> lastToFinalize;

  LocalPeers(Trace trace, Lazy<Messages> messages) {
    this.trace = trace;
    this.messages = messages;
    meetings = new Lazy<>(() -> Meetings.ofRanks(trace));
    lastToFinalize = new Lazy<>(() -> Optional.ofNullable(Finalizing.last(trace)));
  }

  @Override
  public Messages deliveries() {
    return messages.get();
  }

  @Override
  public @Nullable Arrival sender(LaneTrace lane, long receiveRow) {
    return Arrival.of(trace, LaneTrace::sends, deliveries().sendOf(lane.index(), receiveRow));
  }

  @Override
  public @Nullable Arrival receiver(LaneTrace lane, long sendRow) {
    return Arrival.of(trace, LaneTrace::receives, deliveries().receiveOf(lane.index(), sendRow));
  }

  @Override
  public @Nullable Arrival needed(LaneTrace lane, long collectiveRow) {
    return Arrival.of(trace, LaneTrace::collectives, meetings.get().needed(lane, collectiveRow));
  }

  @Override
  public @Nullable Arrival lastToFinalize() {
    return lastToFinalize.get().orElse(null);
  }

  @Override
  public int region(int lane, long call) {
    return trace.lane(lane).calls().region(call);
  }

  @Override
  public int site(int lane, long call) {
    return trace.lane(lane).calls().site(call);
  }
}
