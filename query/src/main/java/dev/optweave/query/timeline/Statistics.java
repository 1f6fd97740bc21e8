package dev.optweave.query.timeline;

/** A listing whose rows depend on what was asked for. */
public sealed interface Statistics
    permits ByFunction,
        ByLane,
        ByMessage,
        ByObject,
        ByWait,
        ByCriticalPath,
        ByPlacement,
        ByCounter {
  TimelineQuery.Topic by();
}
