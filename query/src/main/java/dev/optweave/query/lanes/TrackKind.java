package dev.optweave.query.lanes;

/** What a row of the timeline draws. */
public enum TrackKind {
  /** A host or a process: while it is folded, the share of its threads that are busy. */
  GROUP,
  CALLS,
  /** Phases and async operations. */
  SPANS,
  COUNTER
}
