package dev.optweave.profile;

/** All calls from one frame to another in one lane, for a recorder that has no stacks. */
public final class Call {
  private final int lane;
  private final int caller;
  private final int callee;
  private final long count;
  private final long[] weights;

  /** The weights are by event, and hold all that the callee called in turn. */
  public Call(int lane, int caller, int callee, long count, long[] weights) {
    this.lane = lane;
    this.caller = caller;
    this.callee = callee;
    this.count = count;
    this.weights = weights;
  }

  public int lane() {
    return lane;
  }

  /** The frame of the call. */
  public int caller() {
    return caller;
  }

  /** The frame of the callee's entry. */
  public int callee() {
    return callee;
  }

  public long count() {
    return count;
  }

  public long weight(int event) {
    return event < weights.length ? weights[event] : 0;
  }

  /** The same in a profile that numbers these otherwise. */
  Call renumbered(int[] events, int[] lanes, int[] frames, int eventCount) {
    long[] moved = new long[eventCount];
    for (int event = 0; event < events.length; event++) {
      moved[events[event]] = weight(event);
    }
    return new Call(lanes[lane], frames[caller], frames[callee], count, moved);
  }
}
