package dev.optweave.testkit;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the rounds of one {@link Fuzz}, and reports the first mutant for each kind of fault. */
final class Campaign {
  /** Far past any round on any machine, so that only a hang reaches it. */
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  // What a round may allocate, garbage included.
  private static final long SPARE_BYTES = 128 << 20;
  private static final long TIMES_THE_ORIGINAL = 4;
  private static final long BYTES_PER_ADDED_BYTE = 4000;

  /** By name, because the tests of its own module depend on this one. */
  private static final String REFUSAL = "dev.optweave.core.InputException";

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final Fuzz.Reader<byte[]> reader;
  private final String named;
  private final Map<String, String> faults = new ConcurrentSkipListMap<>();
  private final AtomicInteger round = new AtomicInteger();
  private volatile byte[] current = {};
  private long allowedBytes = SPARE_BYTES;
  private int usualLength;
  private int refused;

  /** Each refusal must hold the text {@code named}. */
  Campaign(Fuzz.Reader<byte[]> reader, String named) {
    this.reader = reader;
    this.named = named;
  }

  /** Reads the undamaged input, which must not be refused, and sets the bounds by it. */
  Campaign measure(byte[] original) {
    long before = THREADS.getTotalThreadAllocatedBytes();
    try {
      reader.read(original);
    } catch (Exception e) {
      throw new AssertionError("the input itself is not read: " + e, e);
    }
    allowedBytes += TIMES_THE_ORIGINAL * (THREADS.getTotalThreadAllocatedBytes() - before);
    usualLength = original.length;
    return this;
  }

  int run(int rounds, IntFunction<byte[]> mutants) {
    Runnable work =
        () -> {
          for (; round.get() < rounds; round.incrementAndGet()) {
            current = mutants.apply(round.get());
            attempt();
          }
        };
    watch(Thread.ofPlatform().daemon().uncaughtExceptionHandler((_, e) -> fault(e)).start(work));
    if (!faults.isEmpty()) {
      throw new AssertionError(String.join("\n", faults.values()));
    }
    return refused;
  }

  private void attempt() {
    long before = THREADS.getTotalThreadAllocatedBytes(); // Of all threads: readers start some.
    try {
      reader.read(current);
    } catch (Throwable e) {
      if (isRefusal(e)) {
        refused++;
      } else {
        fault(e);
      }
    }
    long bytes = THREADS.getTotalThreadAllocatedBytes() - before;
    if (bytes > allowedBytes + BYTES_PER_ADDED_BYTE * Math.max(0, current.length - usualLength)) {
      fault("memory", "allocated " + (bytes >> 20) + " MiB");
    }
  }

  private boolean isRefusal(Throwable thrown) {
    String message = String.valueOf(thrown.getMessage());
    return Stream.<Class<?>>iterate(thrown.getClass(), it -> it != null, Class::getSuperclass)
            .anyMatch(it -> it.getName().equals(REFUSAL))
        && !(thrown.getCause() instanceof OutOfMemoryError)
        && message.contains(named)
        && !message.isBlank()
        && message.lines().count() == 1;
  }

  private void watch(Thread worker) {
    try {
      for (int seen = round.get(); !worker.join(PATIENCE); seen = round.get()) {
        if (seen == round.get()) {
          fault("time", "hangs" + ours(worker.getStackTrace(), 8));
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError("interrupted", e);
    }
  }

  private void fault(Throwable thrown) {
    String text = thrown.toString();
    fault(
        thrown.getClass() + ours(thrown.getStackTrace(), 1),
        text.substring(0, Math.min(text.length(), 400)) + ours(thrown.getStackTrace(), 4));
  }

  private void fault(String kind, String report) {
    faults.computeIfAbsent(kind, _ -> saved() + ": " + report);
  }

  private Path saved() {
    try {
      return Files.write(Files.createTempFile("mutant", ""), current);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String ours(StackTraceElement[] stack, int most) {
    return Arrays.stream(stack)
        .filter(frame -> frame.getClassName().startsWith("dev.optweave."))
        .limit(most)
        .map(frame -> "\n    in " + frame)
        .collect(Collectors.joining());
  }
}
