package dev.optweave.weave.diff;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something of the old build with its counterpart in the new one. One of them may be missing. */
public record Pair<T>(@Nullable T old, @Nullable T now) {
  public @Nullable T side(boolean isOld) {
    return isOld ? old : now;
  }

  public T either() {
    return Objects.requireNonNull(now != null ? now : old);
  }
}
