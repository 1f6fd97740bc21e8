package dev.optweave.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Keeps bytes that are slow to make in files that anyone may delete at any time. An entry is its
 * bytes and their checksum. It gets its name only once it is whole, so processes share the folder
 * without locks. A folder that is read-only or full costs speed and nothing else.
 */
public final class Cache {
  /** Makes the bytes of an entry. */
  @FunctionalInterface
  public interface Maker {
    void writeTo(Sink sink) throws IOException;
  }

  /** Takes the next bytes. */
  @FunctionalInterface
  public interface Sink {
    void write(ByteBuffer bytes) throws IOException;
  }

  private record Entry(Path path, long size, Instant used) {}

  /** Raise this when the layout of an entry changes. */
  private static final int FORMAT = 1;

  private static final long STANDARD_LIMIT = 2L << 30;
  private static final long CHECKSUM_SIZE = Integer.BYTES;
  private static final long WINDOW = 1L << 30;
  private static final String WHOLE = ".entry";
  private static final String UNFINISHED = ".part";
  private static final Duration ABANDONED_AFTER = Duration.ofHours(1);

  private final Path folder;
  private final long limitBytes;

  public Cache(Path folder, long limitBytes) {
    this.folder = folder;
    this.limitBytes = limitBytes;
  }

  /** The user's cache of 2 GiB: $XDG_CACHE_HOME/optweave, else ~/.cache/optweave. */
  public static Cache standard() {
    return of(System.getenv());
  }

  /** The cache of the user whose environment this is. */
  public static Cache of(Map<String, String> environment) {
    Path folder = CacheFolder.of(environment);
    return new Cache(folder, folder.isAbsolute() ? STANDARD_LIMIT : 0);
  }

  /**
   * Keeps bytes in place of those that the key had, if there is room. Such an entry gets no
   * checksum: it must hold its own.
   */
  public void put(String key, Maker maker) {
    if (limitBytes == 0) {
      return;
    }
    try {
      createFolder();
      Path unfinished = Files.createTempFile(folder, "", UNFINISHED);
      try (FileChannel out = FileChannel.open(unfinished, StandardOpenOption.WRITE)) {
        maker.writeTo(bytes -> writeAll(out, bytes));
        if (out.position() <= limitBytes) {
          Files.move(unfinished, replaceable(key), StandardCopyOption.ATOMIC_MOVE);
          shrinkTo(limitBytes);
        }
      } finally {
        Files.deleteIfExists(unfinished);
      }
    } catch (IOException | DirectoryIteratorException | UnsupportedOperationException _) {
      // It is made again the next time.
    }
  }

  /** What was last {@link #put} under a key, mapped for as long as the arena lives; or null. */
  public @Nullable MemorySegment latest(String key, Arena arena) {
    try (FileChannel channel = FileChannel.open(replaceable(key))) {
      markUsed(replaceable(key));
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
    } catch (IOException _) {
      return null;
    }
  }

  private Path replaceable(String key) {
    return folder.resolve(digest("latest " + key) + WHOLE);
  }

  private void createFolder() throws IOException {
    // Entries hold parts of the user's programs, which others may have no right to read.
    Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }

  /**
   * The mapped bytes of an entry, which is made first if it is absent or damaged.
   *
   * @param key all that the bytes depend on
   * @return null if the cache can't hold them: the caller then makes them in memory
   */
  public @Nullable MemorySegment get(String key, long size, Maker maker) {
    if (size > limitBytes - CHECKSUM_SIZE) {
      return null;
    }
    Path entry = folder.resolve(digest(FORMAT + " " + key) + WHOLE);
    MemorySegment known = find(entry, size);
    try {
      return known != null ? known : store(entry, size, maker);
    } catch (IOException | DirectoryIteratorException | UnsupportedOperationException e) {
      return null;
    }
  }

  private static @Nullable MemorySegment find(Path entry, long size) {
    try (FileChannel channel = FileChannel.open(entry)) {
      if (channel.size() != size + CHECKSUM_SIZE) {
        return null;
      }
      MemorySegment all = map(channel, size + CHECKSUM_SIZE);
      CRC32C checksum = new CRC32C();
      for (long at = 0; at < size; at += WINDOW) {
        checksum.update(all.asSlice(at, Math.min(WINDOW, size - at)).asByteBuffer());
      }
      if ((int) checksum.getValue() != all.asSlice(size).asByteBuffer().getInt()) {
        return null;
      }
      markUsed(entry);
      return all.asSlice(0, size);
    } catch (IOException e) {
      return null;
    }
  }

  private MemorySegment store(Path entry, long size, Maker maker) throws IOException {
    createFolder();
    shrinkTo(limitBytes - size - CHECKSUM_SIZE);
    Path unfinished = Files.createTempFile(folder, "", UNFINISHED);
    try {
      write(unfinished, size, maker);
      MemorySegment bytes;
      try (FileChannel in = FileChannel.open(unfinished)) {
        bytes = map(in, size);
      }
      Files.move(unfinished, entry, StandardCopyOption.ATOMIC_MOVE);
      shrinkTo(limitBytes); // Others may have added entries meanwhile.
      return bytes;
    } finally {
      Files.deleteIfExists(unfinished);
    }
  }

  /** Writes instead of filling a mapping, where a full disk would be a fatal signal. */
  private static void write(Path file, long size, Maker maker) throws IOException {
    try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
      CRC32C checksum = new CRC32C();
      maker.writeTo(
          bytes -> {
            checksum.update(bytes.duplicate());
            writeAll(out, bytes);
          });
      if (out.position() != size) {
        throw new IllegalStateException("made " + out.position() + " bytes, not " + size);
      }
      writeAll(out, ByteBuffer.allocate(Integer.BYTES).putInt(0, (int) checksum.getValue()));
    }
  }

  /** Deletes the least recently used entries. Those who have one mapped keep their bytes. */
  private void shrinkTo(long bytes) throws IOException {
    Instant abandoned = Instant.now().minus(ABANDONED_AFTER);
    List<Entry> entries = new ArrayList<>();
    long total = 0;
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
      for (Path path : paths) {
        try {
          BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
          Instant used = file.lastModifiedTime().toInstant();
          if (path.toString().endsWith(WHOLE)) {
            entries.add(new Entry(path, file.size(), used));
            total += file.size();
          } else if (path.toString().endsWith(UNFINISHED) && used.isBefore(abandoned)) {
            Files.deleteIfExists(path);
          }
        } catch (NoSuchFileException _) {
          // Another process renamed or deleted it.
        }
      }
    }
    entries.sort(Comparator.comparing(Entry::used));
    for (int i = 0; i < entries.size() && total > bytes; i++) {
      Files.deleteIfExists(entries.get(i).path());
      total -= entries.get(i).size();
    }
  }

  private static void markUsed(Path entry) {
    try {
      Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
    } catch (IOException _) {
      // A read-only cache still serves what it has.
    }
  }

  private static MemorySegment map(FileChannel channel, long size) throws IOException {
    return channel.map(FileChannel.MapMode.READ_ONLY, 0, size, Arena.ofAuto());
  }

  private static void writeAll(FileChannel channel, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  private static String digest(String key) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(key.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
