package dev.optweave.cli.demo;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.optweave.core.CacheFolder;
import dev.optweave.core.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Where an example is built and recorded: in the cache, or else in the temporary folder. */
public final class DemoFolders {
  private static final long RUN_BYTES = 128 << 20;
  private static final long RECORD_BYTES = 8 << 20;
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private DemoFolders() {}

  static Path of(Demo demo, Map<String, String> environment) {
    return CacheFolder.of(environment).resolve("demos", demo.name());
  }

  /** $XDG_DATA_HOME/optweave. */
  public static Path data(Map<String, String> environment) {
    String chosen = environment.getOrDefault("XDG_DATA_HOME", "");
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    Path data = chosen.startsWith("/") ? Path.of(chosen) : Path.of(home, ".local", "share");
    return data.resolve("optweave");
  }

  /** The environment, with stand-ins for the cache and the store if those take no more. */
  public static Map<String, String> withRoom(
      Demo demo, Map<String, String> environment, Consumer<String> progress) {
    Map<String, String> roomy = new HashMap<>(environment);
    if (!CacheFolder.hasRoom(of(demo, environment), RUN_BYTES)) {
      roomy.put("XDG_CACHE_HOME", spare(environment).resolve("cache").toString());
      progress.accept(
          "%s is read-only or full, so the example goes into %s"
              .formatted(CacheFolder.of(environment), of(demo, roomy)));
    }
    if (!CacheFolder.hasRoom(data(environment).resolve("builds"), RECORD_BYTES)) {
      roomy.put("XDG_DATA_HOME", spare(environment).resolve("data").toString());
    }
    return roomy;
  }

  /** It keeps its name, so that the next start is quick, unless another user has taken that. */
  private static Path spare(Map<String, String> environment) {
    String chosen = environment.getOrDefault("TMPDIR", "");
    Path parent = Path.of(chosen.startsWith("/") ? chosen : System.getProperty("java.io.tmpdir"));
    try {
      Path fresh = Files.createTempDirectory(parent, "optweave-");
      Path usual = parent.resolve("optweave-of-" + Files.getAttribute(fresh, "unix:uid"));
      if (!Files.exists(usual, NOFOLLOW_LINKS) && fresh.toFile().renameTo(usual.toFile())) {
        return usual;
      }
      PosixFileAttributes found =
          Files.readAttributes(usual, PosixFileAttributes.class, NOFOLLOW_LINKS);
      if (found.isDirectory()
          && found.owner().equals(Files.getOwner(fresh))
          && found.permissions().equals(PRIVATE)) {
        Files.delete(fresh);
        return usual;
      }
      return fresh;
    } catch (IOException e) {
      throw new InputException(
          "neither the home folder nor %s has room for the example; set $TMPDIR to a folder that has"
              .formatted(parent),
          e);
    }
  }
}
