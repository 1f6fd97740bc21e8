package dev.optweave.trace;

import dev.optweave.core.Interned;
import java.util.List;

/** Numbers the distinct values that lanes bring up while they are read at once. */
final class Numbering<T> {
  private final Interned<T> values = new Interned<>();

  synchronized int of(T value) {
    return values.intern(value);
  }

  synchronized List<T> values() {
    return List.copyOf(values.list());
  }
}
