package dev.optweave.core;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A thread of a process, as profiles and traces share it.
 *
 * @param host empty if unknown
 * @param rank in MPI_COMM_WORLD, or -1
 */
public record Lane(String host, int rank, int pid, long thread, String name)
    implements Serializable {
  public Lane withRank(int newRank) {
    return new Lane(host, newRank, pid, thread, name);
  }

  /** Names the process to a {@link LaneFilter}. */
  public String processKey() {
    return rank >= 0 ? Integer.toString(rank) : "p" + pid;
  }

  /** Names this lane alone to a {@link LaneFilter}. */
  public String key() {
    return processKey() + "/" + thread;
  }

  /** Names the host to a {@link LaneFilter}. */
  public String hostKey() {
    return "@" + host;
  }

  // Written out, because the generated methods are slow until the JVM has warmed up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Lane it
        && rank == it.rank
        && pid == it.pid
        && thread == it.thread
        && host.equals(it.host)
        && name.equals(it.name);
  }

  @Override
  public int hashCode() {
    return ((host.hashCode() * 31 + rank) * 31 + pid) * 31 + Long.hashCode(thread);
  }
}
