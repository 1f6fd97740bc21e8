package dev.optweave.capture.trial;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;

/** The programs that one piece of work runs. Any thread may stop them. */
public final class Children {
  private final Set<Process> running = new HashSet<>();
  private boolean isCancelled;

  /**
   * Runs a program without input, and gives its exit status.
   *
   * @throws CancellationException if the work was cancelled before or meanwhile
   */
  int run(ProcessBuilder builder) throws IOException {
    Process process;
    synchronized (this) {
      requireGoingOn();
      process = builder.start();
      running.add(process);
    }
    try {
      process.getOutputStream().close();
      int status = process.waitFor();
      requireGoingOn();
      return status;
    } catch (InterruptedException _) {
      cancel();
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      synchronized (this) {
        running.remove(process);
      }
    }
  }

  /** Ends the programs and all that they started, and lets no more start. */
  public synchronized void cancel() {
    isCancelled = true;
    for (Process process : running) {
      List<ProcessHandle> below = process.descendants().toList();
      process.destroyForcibly();
      below.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private synchronized void requireGoingOn() {
    if (isCancelled) {
      throw new CancellationException();
    }
  }
}
