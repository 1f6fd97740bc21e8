package dev.optweave.core;

import java.io.IOException;
import java.nio.file.Path;

/** Follows symbolic links, for comparing paths of files that may be gone. */
public final class RealPaths {
  private RealPaths() {}

  /** The path itself if it leads nowhere. */
  public static Path of(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException _) {
      return path;
    }
  }
}
