package dev.optweave.core;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * Lets long work end once nobody waits for it. Unlike an interrupt, which closes channels, this
 * acts only where the work asks.
 */
public final class Interest {
  private static final ThreadLocal<BooleanSupplier> LASTS = new InheritableThreadLocal<>();

  private Interest() {}

  /** For the rest of this thread's life, and for the threads that it starts. */
  public static void lastsWhile(BooleanSupplier condition) {
    LASTS.set(condition);
  }

  /**
   * Call it where stopping leaves nothing half done.
   *
   * @throws CancellationException if the interest is gone
   */
  public static void check() {
    if (LASTS.get() instanceof BooleanSupplier lasts && !lasts.getAsBoolean()) {
      throw new CancellationException("nobody waits for the answer");
    }
  }
}
