package dev.optweave.weave;

import dev.optweave.core.Lazy;
import java.util.LinkedHashMap;
import java.util.function.Supplier;

/**
 * The last few values that were costly to make. Views ask for one selection at the same moment, so
 * the first makes its value and the others wait for it.
 */
public final class Recent {
  private final int kept;

  private final LinkedHashMap<Object, Lazy<Object>> values = new LinkedHashMap<>(32, 0.75f, true);

  public Recent() {
    this(24);
  }

  public Recent(int kept) {
    this.kept = kept;
  }

  /** The key must be a record that holds all that the value depends on. */
  public <T> T get(Record key, Class<T> type, Supplier<T> maker) {
    Lazy<Object> value;
    synchronized (values) {
      value = values.computeIfAbsent(key, _ -> new Lazy<>(maker::get));
      if (values.size() > kept) {
        values.pollFirstEntry();
      }
    }
    return type.cast(value.get());
  }
}
