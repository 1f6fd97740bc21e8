package dev.optweave.weave.notes.file;

import dev.optweave.core.AtomicFile;
import dev.optweave.core.InputException;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The notes file on disk, which other servers, editors and git change too. A change is made to the
 * file as it is at that moment, under a lock on the file itself, and replaces it in one step.
 */
public final class NotesFile {
  public static final String DEFAULT_NAME = "optweave-notes.json";

  private static final int MAX_MEBIBYTES = 32;
  private static final int MOST_LINKS = 40;
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final Duration PAUSE = Duration.ofMillis(5);
  private static final String ABSENT = "absent";

  /** A process loses its lock when any thread closes the file (fcntl(2)), so readers wait too. */
  private static final Object IN_THIS_PROCESS = new Object();

  /**
   * The file at one moment.
   *
   * @param stamp changes whenever the file does
   * @param problem why it can't be read; there are no entries then
   */
  public record Snapshot(String stamp, List<Entry> entries, @Nullable String problem) {}

  private final Path path;
  private volatile Snapshot last = new Snapshot(ABSENT, List.of(), null);

  public NotesFile(Path path) {
    this.path = path.toAbsolutePath();
  }

  public Path path() {
    return path;
  }

  /** Reads the file again only if it has changed. */
  public Snapshot read() {
    Snapshot now = last;
    String stamp = ABSENT;
    try {
      stamp = stamp();
      if (!stamp.equals(now.stamp) || now.problem != null) {
        now = new Snapshot(stamp, stamp.equals(ABSENT) ? List.of() : load(), null);
      }
    } catch (IOException e) {
      now = new Snapshot(stamp, List.of(), path + ": cannot be read: " + reason(e));
    } catch (InputException e) {
      now = new Snapshot(stamp, List.of(), e.getMessage());
    }
    last = now;
    return now;
  }

  /**
   * Applies a change and saves it. The change is made anew if someone else wrote first.
   *
   * @throws InputException if the file is damaged or can't be written; it is then as it was
   */
  public <T> T change(Function<Contents, T> change) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    try {
      do {
        synchronized (IN_THIS_PROCESS) {
          Optional<T> result = attempt(change);
          if (result.isPresent()) {
            return result.get();
          }
        }
        LockSupport.parkNanos(PAUSE.toNanos());
      } while (System.nanoTime() - deadline < 0);
    } catch (IOException e) {
      throw new InputException(
          "%s: cannot be written: %s; make it and its folder writable, or start with --notes FILE"
              .formatted(path, reason(e)),
          e);
    }
    throw new InputException(path + ": another program keeps it locked; try again");
  }

  private List<Entry> load() throws IOException {
    synchronized (IN_THIS_PROCESS) {
      try (FileChannel channel = FileChannel.open(path)) {
        return contents(channel).entries();
      }
    }
  }

  private <T> Optional<T> attempt(Function<Contents, T> change) throws IOException {
    String stamp = stamp();
    if (stamp.equals(ABSENT)) {
      return save(new Contents(path, new byte[0]), change, stamp);
    }
    try (FileChannel channel =
        FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      // The lock is worth nothing if the file was replaced since it was opened.
      return lock(channel) && stamp().equals(stamp)
          ? save(contents(channel), change, stamp)
          : Optional.empty();
    } catch (NoSuchFileException _) {
      return Optional.empty();
    }
  }

  private static boolean lock(FileChannel channel) {
    try {
      return channel.tryLock() != null;
    } catch (IOException _) {
      return true; // Lustre and NFS can be mounted without locks. The stamps still guard then.
    }
  }

  private <T> Optional<T> save(Contents contents, Function<Contents, T> change, String stamp)
      throws IOException {
    byte[] before = contents.bytes();
    T result = change.apply(contents);
    byte[] after = contents.bytes();
    requireSmall(after.length);
    return Arrays.equals(before, after) || replace(after, stamp)
        ? Optional.of(result)
        : Optional.empty();
  }

  /** False if the file is no longer that of the stamp: git and editors take no lock. */
  private boolean replace(byte[] bytes, String stamp) throws IOException {
    Path target = behindLinks();
    if (target.getParent() instanceof Path folder && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return AtomicFile.draft(
        target,
        out -> out.write(bytes),
        draft -> {
          if (stamp.equals(ABSENT)) {
            return create(draft, target);
          } else if (!stamp().equals(stamp)) {
            return false;
          }
          Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
          return true;
        });
  }

  /** Unlike a rename, a hard link fails if another writer has made the file meanwhile. */
  private static boolean create(Path draft, Path target) throws IOException {
    try {
      Files.createLink(target, draft);
    } catch (FileSystemException _) {
      if (Files.exists(target)) {
        return false;
      }
      Files.move(draft, target); // The file system has no hard links.
    }
    return true;
  }

  /** Follows links by hand, since the file at their end may not exist yet. */
  private Path behindLinks() throws IOException {
    Path target = path;
    for (int i = 0; i < MOST_LINKS && Files.isSymbolicLink(target); i++) {
      target = target.resolveSibling(Files.readSymbolicLink(target));
    }
    return target;
  }

  private Contents contents(FileChannel channel) throws IOException {
    long size = channel.size();
    requireSmall(size);
    return new Contents(path, Channels.newInputStream(channel).readNBytes((int) size));
  }

  private void requireSmall(long size) {
    if (size > MAX_MEBIBYTES << 20) {
      throw new InputException(
          "%s: a notes file is limited to %d MiB".formatted(path, MAX_MEBIBYTES));
    }
  }

  private String stamp() throws IOException {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (!file.isRegularFile()) {
        throw new InputException(path + ": not a regular file; name one with --notes FILE");
      }
      return file.fileKey() + " " + file.lastModifiedTime() + " " + file.size();
    } catch (NoSuchFileException _) {
      return ABSENT;
    }
  }

  private static String reason(IOException failure) {
    return switch (failure) {
      case AccessDeniedException _ -> "permission denied";
      case NoSuchFileException _ -> "no such file or folder";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> String.valueOf(failure.getMessage());
    };
  }
}
