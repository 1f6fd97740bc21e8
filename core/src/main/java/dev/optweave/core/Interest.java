package dev.optweave.core;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets long work end once nobody waits for it. Unlike an interrupt, which closes channels, this
 * acts only where the work asks.
 */
public final class Interest {
  private static final ThreadLocal<@Nullable BooleanSupplier> LASTS =
      new InheritableThreadLocal<>();

  private Interest() {}

  /** For the rest of this thread's life, and for the threads that it starts. */
  public static void lastsWhile(BooleanSupplier condition) {
    LASTS.set(condition);
  }

  /** For work that is kept: whoever asks next would have to begin it again. */
  static <T> T regardless(Supplier<T> work) {
    BooleanSupplier lasts = LASTS.get();
    LASTS.set(null);
    try {
      return work.get();
    } finally {
      LASTS.set(lasts);
    }
  }

  /**
   * Call it where stopping leaves nothing half done. A {@link Lazy} is always finished.
   *
   * @throws CancellationException if the interest is gone
   */
  public static void check() {
    if (LASTS.get() instanceof BooleanSupplier lasts && !lasts.getAsBoolean()) {
      throw new CancellationException("nobody waits for the answer");
    }
  }
}
