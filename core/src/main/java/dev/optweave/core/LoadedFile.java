package dev.optweave.core;

import java.io.Serializable;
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
}
