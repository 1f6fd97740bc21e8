package dev.optweave.core;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Where Optweave keeps what it can make again. */
public final class CacheFolder {
  private static final int LARGEST_TRIAL = 8 << 20;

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

  /**
   * Whether so many bytes can be written into a folder, which is made if it is absent. Some are
   * written, because a quota doesn't show in the free space.
   */
  public static boolean hasRoom(Path folder, long bytes) {
    try {
      Path trial = Files.createTempFile(Files.createDirectories(folder), "", ".part");
      try {
        Files.write(trial, new byte[(int) Math.min(bytes, LARGEST_TRIAL)]);
      } finally {
        Files.deleteIfExists(trial);
      }
      return folder.toFile().getUsableSpace() >= bytes;
    } catch (IOException _) {
      return false;
    }
  }
}
