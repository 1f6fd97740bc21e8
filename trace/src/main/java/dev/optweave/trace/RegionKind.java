package dev.optweave.trace;

/** What a lane does while a region is its innermost. */
public enum RegionKind {
  FUNCTION,
  /** A part of the run that the program marked. */
  PHASE,
  MPI,
  /** A parallel region, or a construct that shares work. */
  OPENMP,
  TASK,
  /** A barrier among threads, or a wait for tasks. */
  BARRIER,
  /** Getting a mutex, or into a critical section. */
  LOCK,
  /** A join, a wait on a condition, a sleep, or a wait for a device. */
  WAIT,
  /** A call of the thread library that doesn't block, such as a creation or a signal. */
  THREAD,
  IO,
  /** A call of an accelerator's runtime, or work on the device. */
  ACCELERATOR,
  /** An operation that runs beside the calls, and isn't one. */
  ASYNC,
  /** The tracer's own work. */
  MEASUREMENT;

  /**
   * The kind of a library's function that is known by its name, as traces of any origin give it.
   */
  public static RegionKind ofCall(String name, RegionKind otherwise) {
    if (name.startsWith("MPI_")) {
      return name.startsWith("MPI_File_") ? IO : MPI;
    }
    return switch (name.endsWith("()") ? name.substring(0, name.length() - 2) : name) {
      case "pthread_mutex_lock", "omp_set_lock", "omp_set_nest_lock" -> LOCK;
      case "pthread_barrier_wait" -> BARRIER;
      case "pthread_join", "pthread_cond_wait", "pthread_cond_timedwait" -> WAIT;
      default -> name.matches("(cu|hip)\\w*Synchronize") ? WAIT : otherwise;
    };
  }

  /** Whether time in it is spent on others, and not on the program's own work. */
  public boolean isIdle() {
    return this == MPI || this == BARRIER || this == LOCK || this == WAIT;
  }
}
