package dev.optweave.source.slice;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Work that is yet to be done, in place of a recursion as deep as the source is nested. */
final class Agenda {
  private final Deque<Runnable> waiting = new ArrayDeque<>();

  /** Has some work done in order, and before all that already waits. */
  void next(Runnable... work) {
    next(List.of(work));
  }

  void next(List<Runnable> work) {
    work.reversed().forEach(waiting::push);
  }

  void finish() {
    while (waiting.poll() instanceof Runnable work) {
      work.run();
    }
  }
}
