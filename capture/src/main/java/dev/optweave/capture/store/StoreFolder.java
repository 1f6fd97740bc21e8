package dev.optweave.capture.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.optweave.core.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * The store's layout, which docs/build.md describes. Every file appears by a rename, after those
 * that it names, so readers need no lock.
 */
record StoreFolder(Path root) {
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private static final int VERSION = 1;
  private static final Pattern STORED_NAME = Pattern.compile("[0-9a-f]{32}(\\.[a-z]+)*");

  static StoreFolder of(Map<String, String> environment) {
    // The XDG base directory specification says to ignore a relative path.
    String chosen = environment.getOrDefault("XDG_DATA_HOME", "");
    String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
    Path data = chosen.startsWith("/") ? Path.of(chosen) : Path.of(home, ".local", "share");
    return new StoreFolder(data.resolve("optweave").resolve("builds"));
  }

  /** Whether there is a store. One that this release can't read is an {@link InputException}. */
  boolean exists() {
    Path file = root.resolve("format");
    if (!Files.exists(file)) {
      return false;
    }
    String version;
    try (InputStream in = Files.newInputStream(file)) {
      version = new String(in.readNBytes(32), UTF_8).strip();
    } catch (IOException e) {
      throw new InputException(file + ": can't be read; check its permissions", e);
    }
    if (!version.matches("[1-9][0-9]{0,8}")) {
      throw new InputException(file + ": is damaged; it should hold a version, such as " + VERSION);
    } else if (Integer.parseInt(version) > VERSION) {
      throw new InputException(
          "%s: the kept builds have format %s, and this release reads up to %d; upgrade Optweave"
              .formatted(root, version, VERSION));
    }
    return true;
  }

  void create() throws IOException {
    if (!exists()) {
      replace(root.resolve("format"), (VERSION + "\n").getBytes(UTF_8));
    }
  }

  /** Builds share the lock, and removal needs it alone. Closing the channel releases it. */
  FileChannel lock(boolean shared) throws IOException {
    FileChannel channel = FileChannel.open(root.resolve("lock"), CREATE, READ, WRITE);
    boolean held;
    try {
      held = (shared ? channel.lock(0, 1, true) : channel.tryLock(0, 1, false)) != null;
    } catch (OverlappingFileLockException _) {
      held = shared;
    } catch (IOException _) {
      held = true; // Some cluster file systems have no locks.
    }
    if (!held) {
      channel.close();
      throw new InputException(root + ": a build is writing there; try again when it has ended");
    }
    return channel;
  }

  Path outputs() {
    return root.resolve("outputs");
  }

  Path files() {
    return root.resolve("files");
  }

  Path unfinished() {
    return root.resolve("unfinished");
  }

  Path manifest(String key) {
    return outputs().resolve(key);
  }

  /** The name is checked, so that a description can't point outside the store. */
  Path file(String name) throws IOException {
    if (!STORED_NAME.matcher(name).matches()) {
      throw new IOException("it names a file that can't be in the store");
    }
    return files().resolve(name.substring(0, 2)).resolve(name);
  }

  StoredUnit unit(String name) throws IOException {
    return StoredUnit.read(file(name));
  }

  /** Stores a file under the hash of its bytes, and returns that name. */
  String add(String suffix, Content content) throws IOException {
    MessageDigest digest = Digests.start();
    Path fresh = write(out -> content.writeTo(new DigestOutputStream(out, digest)));
    String name = Digests.finish(digest) + suffix;
    publish(fresh, file(name));
    return name;
  }

  /** Stores a file of another store, under the name that it has there. */
  void copy(Path stored, String name) throws IOException {
    publish(write(out -> Files.copy(stored, out)), file(name));
  }

  void replace(Path target, byte[] bytes) throws IOException {
    publish(write(out -> out.write(bytes)), target);
  }

  private Path write(Content content) throws IOException {
    String name = Long.toHexString(ThreadLocalRandom.current().nextLong());
    Path fresh = Files.createDirectories(unfinished()).resolve(name);
    try (OutputStream out = Files.newOutputStream(fresh)) {
      content.writeTo(out);
    } catch (IOException e) {
      Files.deleteIfExists(fresh);
      throw e;
    }
    return fresh;
  }

  private static void publish(Path fresh, Path target) throws IOException {
    Files.createDirectories(target.getParent());
    Files.move(fresh, target, ATOMIC_MOVE);
  }
}
