package dev.optweave.core;

import java.nio.file.Path;
import java.util.Map;

/** Where Optweave keeps what it can make again. */
public final class CacheFolder {
  private CacheFolder() {}

  /** The folder that this environment names. It may not exist yet. */
  public static Path of(Map<String, String> environment) {
    // The XDG base directory specification says to ignore a relative path.
    String chosen = environment.getOrDefault("XDG_CACHE_HOME", "");
    return chosen.startsWith("/")
        ? Path.of(chosen, "optweave")
        : Path.of(
            environment.getOrDefault("HOME", System.getProperty("user.home")),
            ".cache",
            "optweave");
  }
}
