package dev.optweave.core;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made on first use and then kept. Any thread may ask for it. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> maker;
  private volatile @Nullable T value;

  public Lazy(Supplier<T> maker) {
    this.maker = maker;
  }

  @Override
  public T get() {
    T known = value;
    return known != null ? known : make();
  }

  public boolean isMade() {
    return value != null;
  }

  private synchronized T make() {
    T known = value;
    if (known == null) {
      known = Interest.regardless(maker);
      value = known;
    }
    return known;
  }
}
