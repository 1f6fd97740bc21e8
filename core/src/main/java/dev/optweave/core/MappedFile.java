package dev.optweave.core;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.zip.CRC32;

/**
 * The bytes of a file. They hold no descriptor, and are unmapped once nothing refers to them.
 *
 * @param identity text that differs once the file is replaced or rewritten
 */
public record MappedFile(MemorySegment bytes, String identity) {
  private static final long WINDOW = 1L << 30;

  public static MappedFile open(Path path) {
    try {
      // Looked at before it is opened: opening a pipe waits for a writer.
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (file.isDirectory()) {
        throw new InputException(path + ": is a folder, not a binary");
      } else if (!file.isRegularFile()) {
        throw new InputException(path + ": is a pipe, socket or device; save it to a file");
      }
      try (FileChannel channel = FileChannel.open(path)) {
        return new MappedFile(
            channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto()),
            List.of(
                    path.toRealPath(),
                    String.valueOf(file.fileKey()),
                    file.size(),
                    file.lastModifiedTime().to(NANOSECONDS),
                    changeTime(path))
                .toString());
      }
    } catch (NoSuchFileException e) {
      throw new InputException(path + ": no such file", e);
    } catch (AccessDeniedException e) {
      throw new InputException(path + ": can't be read: permission denied", e);
    } catch (IOException e) {
      String reason = e instanceof FileSystemException f ? f.getReason() : e.getMessage();
      throw new InputException(path + ": can't be read: " + reason, e);
    }
  }

  /** The folder that holds a file once links are followed. */
  public static Path realFolder(Path path) {
    try {
      return path.toRealPath().resolveSibling("");
    } catch (IOException e) {
      return path.toAbsolutePath().resolveSibling("");
    }
  }

  /** Unlike the time of modification, this one can't be set back by cp -p or a package tool. */
  private static long changeTime(Path path) throws IOException {
    return ((FileTime) Files.getAttribute(path, "unix:ctime")).to(NANOSECONDS);
  }

  public int crc32() {
    CRC32 crc = new CRC32();
    for (long at = 0; at < bytes.byteSize(); at += WINDOW) {
      crc.update(bytes.asSlice(at, Math.min(WINDOW, bytes.byteSize() - at)).asByteBuffer());
    }
    return (int) crc.getValue();
  }

  public MappedFile slice(long offset, long size) {
    return new MappedFile(bytes.asSlice(offset, size), identity + "+" + offset);
  }

  /** Up to the first 512 bytes of a file, one character each; empty if it can't be read. */
  public static String head(Path path) {
    if (!Files.isRegularFile(path)) {
      return "";
    }
    try (InputStream in = Files.newInputStream(path)) {
      return new String(in.readNBytes(512), StandardCharsets.ISO_8859_1);
    } catch (IOException _) {
      return ""; // Opening it in earnest says why.
    }
  }
}
