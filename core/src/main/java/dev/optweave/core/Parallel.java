package dev.optweave.core;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Spreads numbered pieces of work over the processors that the JVM was given. It starts plain
 * threads, because a pool's work stealing can deadlock on a {@link Lazy} that works in parallel.
 */
public final class Parallel {
  private Parallel() {}

  /** Runs the work for 0 to count - 1. The first failure stops the rest and is thrown as it is. */
  public static void forEach(int count, IntConsumer work) {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable worker =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
              work.accept(i);
            }
          } catch (RuntimeException | Error e) {
            failure.compareAndSet(null, e);
            next.set(count);
          }
        };
    List<Thread> others = new ArrayList<>();
    for (int i = 1; i < Math.min(count, Runtime.getRuntime().availableProcessors()); i++) {
      others.add(Thread.ofPlatform().daemon().start(worker));
    }
    worker.run();
    others.forEach(Parallel::join);
    Throwable thrown = failure.get();
    if (thrown instanceof RuntimeException e) {
      throw e;
    } else if (thrown instanceof Error e) {
      throw e;
    }
  }

  /** The results of the work for 0 to count - 1, in that order. */
  public static <T> List<T> map(int count, IntFunction<T> work) {
    AtomicReferenceArray<T> slots = new AtomicReferenceArray<>(count);
    forEach(count, i -> slots.set(i, work.apply(i)));
    List<T> results = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      results.add(slots.get(i));
    }
    return results;
  }

  private static void join(Thread thread) {
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for parallel work", e);
    }
  }
}
