package dev.optweave.server;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.BitSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/**
 * Runs work that nobody waits for, such as badges and estimates, so that it never slows a click.
 */
final class Background {
  private static final int NICENESS = 10;

  /** The size of glibc's {@code cpu_set_t}. */
  private static final long MASK_BYTES = 128;

  // On Linux these apply to the calling thread, and to the threads and programs that it starts.
  private static final MethodHandle NICE = function("nice", JAVA_INT);
  private static final MethodHandle GET_AFFINITY =
      function("sched_getaffinity", JAVA_INT, JAVA_LONG, ADDRESS);
  private static final MethodHandle SET_AFFINITY =
      function("sched_setaffinity", JAVA_INT, JAVA_LONG, ADDRESS);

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

  /**
   * Linux weighs a priority only within a session or a control group, and the browser is in
   * another. So one processor is left free as well. If the system refuses either, the work runs all
   * the same.
   */
  private static void giveWay() {
    try (Arena arena = Arena.ofConfined()) {
      int _ = (int) NICE.invokeExact(NICENESS);
      MemorySegment mask = arena.allocate(MASK_BYTES, Long.BYTES);
      int _ = (int) GET_AFFINITY.invokeExact(0, MASK_BYTES, mask);
      BitSet processors = BitSet.valueOf(mask.toArray(JAVA_LONG));
      if (processors.cardinality() > 1) {
        processors.clear(processors.nextSetBit(0));
        mask.fill((byte) 0).copyFrom(MemorySegment.ofArray(processors.toLongArray()));
        int _ = (int) SET_AFFINITY.invokeExact(0, MASK_BYTES, mask);
      }
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  private static MethodHandle function(String name, MemoryLayout... parameters) {
    Linker linker = Linker.nativeLinker();
    return linker.downcallHandle(
        linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, parameters));
  }
}
