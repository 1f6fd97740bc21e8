package dev.optweave.server;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Runs work that nobody waits for, such as badges and estimates, so that it never slows a click.
 */
final class Background {
  private static final int NICENESS = 10;

  /** On Linux it applies to the calling thread, and to the threads and programs that it starts. */
  private static final MethodHandle NICE =
      Linker.nativeLinker()
          .downcallHandle(
              Linker.nativeLinker().defaultLookup().findOrThrow("nice"),
              FunctionDescriptor.of(JAVA_INT, JAVA_INT));

  private Background() {}

  static void run(Runnable work) {
    call(
        () -> {
          work.run();
          return true;
        });
  }

  /** The thread is a new one, because a priority can't be raised again. */
  static <T> T call(Supplier<T> work) {
    try {
      return CompletableFuture.supplyAsync(
              () -> {
                giveWay();
                return work.get();
              },
              Thread.ofPlatform().daemon()::start)
          .join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private static void giveWay() {
    try {
      int _ = (int) NICE.invokeExact(NICENESS);
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }
}
