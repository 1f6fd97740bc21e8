package dev.optweave.trace.match;

/** Names an event by its lane and its row in a table that the context implies, in one long. */
public final class EventId {
  public static final long NONE = -1;

  private static final int LANE_BITS = 24;

  private EventId() {}

  public static long of(int lane, long row) {
    return row << LANE_BITS | lane;
  }

  public static int lane(long id) {
    return (int) id & ((1 << LANE_BITS) - 1);
  }

  public static long row(long id) {
    return id >>> LANE_BITS;
  }
}
