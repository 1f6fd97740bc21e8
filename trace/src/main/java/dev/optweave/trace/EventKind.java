package dev.optweave.trace;

import org.jspecify.annotations.Nullable;

/** What happened at an instant. */
public enum EventKind {
  SEND,
  SEND_COMPLETED,
  RECEIVE,

  BARRIER,
  /** A collective in which all need the root: a broadcast or a scatter. */
  ONE_TO_ALL,
  /** One in which the root needs all: a reduction or a gather. */
  ALL_TO_ONE,
  /** One in which all need all, such as MPI_Allreduce, MPI_Comm_split or MPI_Win_fence. */
  ALL_TO_ALL,
  SCAN,

  PUT,
  GET,
  ACCUMULATE,
  FILE_READ,
  FILE_WRITE,

  /** The key of these four names a thread within its process, as a pthread_t does. */
  THREAD_CREATE,
  THREAD_BEGIN,
  THREAD_END,
  /** Inside the joining call, when it returns. */
  THREAD_JOIN,
  /** Inside the locking call, once it has the lock. The key names the lock. */
  LOCK_ACQUIRE,
  LOCK_RELEASE,
  /** A signal or a broadcast. The key names the condition. */
  CONDITION_SIGNAL,
  /** Inside the waiting call, when it returns. */
  CONDITION_WAKE,
  /** A parallel region starts. The key names its team. */
  TEAM_FORK,
  /** A thread starts on its share of a parallel region. */
  TEAM_BEGIN,
  /** Inside a barrier among threads. The key names the team or the barrier. */
  THREAD_BARRIER,
  /** The key names the task. */
  TASK_CREATE,
  TASK_BEGIN,
  /** The two ends of an arrow. The key names it in the whole trace. */
  FLOW_OUT,
  FLOW_IN,

  /** The key of these two is a region. */
  MARK,
  THROTTLED;

  /** The kind of event on the same key that this one answers, if it answers any. */
  public @Nullable EventKind source() {
    return switch (this) {
      case THREAD_BEGIN -> THREAD_CREATE;
      case THREAD_JOIN -> THREAD_END;
      case LOCK_ACQUIRE -> LOCK_RELEASE;
      case CONDITION_WAKE -> CONDITION_SIGNAL;
      case TEAM_BEGIN -> TEAM_FORK;
      case TASK_BEGIN -> TASK_CREATE;
      case FLOW_IN -> FLOW_OUT;
      default -> null;
    };
  }
}
