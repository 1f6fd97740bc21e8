package dev.optweave.trace;

/** What a lane is, which decides what its time between calls means. */
public enum LaneRole {
  /** Runs the program's own code between calls. */
  THREAD,
  /** A thread that is idle between calls, such as one of an OpenMP pool. */
  WORKER,
  /** A device's stream, which is idle between calls. */
  ACCELERATOR,
  /** Holds only counters, instants or async operations. */
  ANNOTATIONS
}
