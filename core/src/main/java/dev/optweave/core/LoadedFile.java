package dev.optweave.core;

import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An executable or library as a recorded process had it mapped.
 *
 * @param path on the recording machine; or a name such as [vdso] that is no file
 * @param buildId in hexadecimal, if it was recorded
 */
public record LoadedFile(String path, @Nullable String buildId) implements Serializable {
  public boolean isFile() {
    return !path.isEmpty()
        && !path.startsWith("[")
        && !path.startsWith("//")
        && !path.equals("???");
  }

  public String name() {
    return isFile() ? path.substring(path.lastIndexOf('/') + 1) : path;
  }

  // Written out, because the generated methods are slow until the JVM has warmed up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LoadedFile it
        && path.equals(it.path)
        && Objects.equals(buildId, it.buildId);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }
}
