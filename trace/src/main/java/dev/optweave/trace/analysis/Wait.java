package dev.optweave.trace.analysis;

import java.io.Serializable;

/**
 * A part of a call in which it could not go on. It ends when the causing lane gets to its own call.
 *
 * @param causeCall on that lane: the late send, receive or collective, the signal, or the call that
 *     took the lock; {@link Calls#NONE} if there is none
 */
public record Wait(WaitKind kind, long start, long end, long call, int causeLane, long causeCall)
    implements Serializable {
  public long nanos() {
    return end - start;
  }
}
