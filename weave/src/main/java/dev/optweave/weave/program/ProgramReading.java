package dev.optweave.weave.program;

import dev.optweave.core.Lazy;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The reading of one program, which can take minutes. A caller may wait for it, or look on. */
public final class ProgramReading {
  private final Lazy<WholeProgram> program;
  private final Lazy<CompletableFuture<?>> background;
  private volatile String stage = "Starting";
  private volatile Consumer<String> listener = _ -> {};

  /** Takes a reader that tells of each stage that it comes to. */
  public ProgramReading(Function<Consumer<String>, WholeProgram> reader) {
    program = new Lazy<>(() -> reader.apply(this::reach));
    background =
        new Lazy<>(
            () ->
                CompletableFuture.runAsync(this::readAndJoin, Thread.ofPlatform().daemon()::start));
  }

  public WholeProgram await() {
    return program.get();
  }

  /**
   * Starts the reading if need be, and returns its stage, or null once {@link #await} won't wait.
   */
  public @Nullable String stage() {
    CompletableFuture<?> work = background.get();
    if (work.isCompletedExceptionally()) {
      if (work.exceptionNow() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) work.exceptionNow();
    }
    return work.isDone() ? null : stage;
  }

  /** From now on tells of each stage. */
  public void watch(Consumer<String> stages) {
    listener = stages;
  }

  /** Tells of a stage. */
  public void reach(String now) {
    stage = now;
    listener.accept(now);
  }

  private void readAndJoin() {
    WholeProgram whole = await();
    stage = "Finding its functions in the machine code";
    whole.links();
  }
}
