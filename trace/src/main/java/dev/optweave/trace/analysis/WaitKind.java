package dev.optweave.trace.analysis;

/** Why a call could not go on. */
public enum WaitKind {
  /** A receive began before its send. */
  LATE_SENDER,
  /** A send was held until its receive was posted. */
  LATE_RECEIVER,
  /** At a barrier of ranks or threads, or in MPI_Finalize, until the last had arrived. */
  BARRIER,
  /** In another collective, until those that it needs had arrived. */
  COLLECTIVE,
  /** Another thread held the lock. */
  LOCK,
  /** The thread that was joined had not ended. */
  JOIN,
  /** On a condition, until it was signalled. */
  CONDITION
}
