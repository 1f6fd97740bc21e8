package dev.optweave.trace.column;

import dev.optweave.core.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A temporary file that is made on first use. It has no name, so it goes when the process does. */
final class Overflow {
  private final Path folder;
  private @Nullable FileChannel channel;

  Overflow(Path folder) {
    this.folder = folder;
  }

  synchronized FileChannel channel() throws IOException {
    if (channel == null) {
      channel =
          FileChannel.open(
              Files.createTempFile(folder, "optweave-", ".columns"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return channel;
  }

  InputException refusal(IOException cause) {
    return new InputException(
        folder
            + ": can't hold the part of the trace that doesn't fit in memory; raise --memory, or"
            + " set TMPDIR to a folder with room",
        cause);
  }
}
