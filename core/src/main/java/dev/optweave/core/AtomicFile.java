package dev.optweave.core;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.UUID;

/** Writes a file whole or not at all. */
public final class AtomicFile {
  public interface Contents {
    /** It must not close the stream. */
    void writeTo(OutputStream out) throws IOException;
  }

  public interface Publisher<T> {
    T publish(Path draft) throws IOException;
  }

  private AtomicFile() {}

  /** A link is followed. A pipe or device, such as /dev/stdout, is written to as it is. */
  public static void write(Path path, Contents contents) {
    try {
      if (Files.isDirectory(path)) {
        throw new InputException(path + ": is a folder; name a file to write");
      } else if (Files.isRegularFile(path)) {
        replace(path.toRealPath(), contents);
      } else if (Files.exists(path)) {
        try (OutputStream out = Files.newOutputStream(path, StandardOpenOption.WRITE)) {
          fill(out, contents);
        }
      } else {
        replace(path, contents);
      }
    } catch (NoSuchFileException e) {
      throw new InputException(path + ": can't be written: its folder doesn't exist", e);
    } catch (AccessDeniedException e) {
      throw new InputException(path + ": can't be written: permission denied", e);
    } catch (IOException e) {
      String reason = e instanceof FileSystemException f ? f.getReason() : e.getMessage();
      throw new InputException(path + ": can't be written: " + reason, e);
    }
  }

  /**
   * Writes a draft beside the target, with the target's permissions, and lets the caller put it in
   * place. A draft that is left is deleted.
   */
  public static <T> T draft(Path target, Contents contents, Publisher<T> publisher)
      throws IOException {
    Path draft = target.resolveSibling(".optweave-" + UUID.randomUUID());
    try {
      try (FileChannel file =
          FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        copyPermissions(target, draft);
        fill(Channels.newOutputStream(file), contents);
        file.force(true);
      }
      return publisher.publish(draft);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void replace(Path target, Contents contents) throws IOException {
    draft(target, contents, draft -> Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE));
  }

  private static void copyPermissions(Path from, Path to) throws IOException {
    try {
      PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
      Files.setPosixFilePermissions(to, old.permissions());
      Files.getFileAttributeView(to, PosixFileAttributeView.class).setGroup(old.group());
    } catch (FileSystemException _) {
      // The file is new, we are not of its group, or the file system has no modes.
    }
  }

  private static void fill(OutputStream out, Contents contents) throws IOException {
    OutputStream buffered = new BufferedOutputStream(out, 1 << 16);
    contents.writeTo(buffered);
    buffered.flush();
  }
}
