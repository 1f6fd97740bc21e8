package dev.optweave.binary.elf;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.optweave.core.InputException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/**
 * The bytes of a file. They hold no descriptor, and are unmapped once nothing refers to them.
 *
 * @param identity text that differs once the file is replaced or rewritten
 */
record MappedFile(MemorySegment bytes, String identity) {
  static MappedFile open(Path path) {
    try {
      // Looked at before it is opened: opening a pipe waits for a writer.
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (file.isDirectory()) {
        throw new InputException(path + ": is a folder, not a binary");
      } else if (!file.isRegularFile()) {
        throw new InputException(path + ": is a pipe, socket or device; save the binary to a file");
      }
      try (FileChannel channel = FileChannel.open(path)) {
        return new MappedFile(
            channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto()),
            List.of(
                    path.toRealPath(),
                    String.valueOf(file.fileKey()),
                    file.size(),
                    file.lastModifiedTime().to(NANOSECONDS))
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

  MappedFile slice(long offset, long size) {
    return new MappedFile(bytes.asSlice(offset, size), identity + "+" + offset);
  }
}
