package dev.optweave.query.lanes;

import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.trace.analysis.WaitKind;
import dev.optweave.weave.Workspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that is known of one event. */
public record TraceEventQuery(@Nullable String subject, TraceEvent event)
    implements Query<TraceEventQuery.EventAnswer> {

  public record EventFact(String name, String value) {}

  /** Another event, and what it is to this one, such as "Stack". */
  public record RelatedEvent(String role, Name name, String note, TraceEvent event) {}

  /** The cause is the call on the other lane that ended the wait. */
  public record EventWait(
      WaitKind kind, long nanos, String causeLane, @Nullable TraceEvent cause) {}

  /**
   * The event, with links to the code and to other events.
   *
   * @param groups the keys of the rows that must be open for it to show
   * @param end of a message, its arrival
   * @param ownNanos without its callees; null where they are too many to add up
   * @param caller the line that made the call, or sent the message
   */
  public record EventAnswer(
      TraceEvent event,
      Name name,
      String lane,
      List<String> groups,
      long start,
      long end,
      @Nullable Long ownNanos,
      @Nullable Long bytes,
      @Nullable CodeLink definition,
      @Nullable CodeLink caller,
      List<EventWait> waits,
      List<RelatedEvent> related,
      List<EventFact> facts) {}

  @Override
  public EventAnswer answer(Workspace workspace) {
    return new EventDetails(workspace.subject(subject).requireTrace(), event).answer();
  }
}
