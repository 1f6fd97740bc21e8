package dev.optweave.trace.otf2;

import dev.optweave.core.InputException;
import java.io.IOException;
import java.nio.file.Path;

/**
 * The file that names an archive, such as traces.otf2.
 *
 * @param stem its path without the suffix, which is also the folder of the locations' files
 */
record Anchor(String stem, int eventChunkBytes, int definitionChunkBytes, String creator) {
  private static final int READ_BYTES = 1 << 16;
  private static final long LARGEST_CHUNK = 16 << 20;
  private static final int VERSION_BYTES = 5;
  private static final int PLAIN = 1;

  static Anchor read(Path path) throws IOException {
    try (Records in = new Records(path, READ_BYTES)) {
      in.load();
      in.string();
      in.skip(VERSION_BYTES);
      int eventChunk = chunkSize(in);
      int definitionChunk = chunkSize(in);
      if (in.u8() != PLAIN) {
        throw new InputException(
            path + ": keeps its events in SIONlib files; trace with SCOREP_TRACING_USE_SION=false");
      } else if (in.u8() != PLAIN) {
        throw new InputException(path + ": is compressed with zlib; write the trace uncompressed");
      }
      in.skip(2 * Long.BYTES);
      in.string();
      String stem = path.toString().replaceFirst("\\.[^./]*$", "");
      return new Anchor(stem, eventChunk, definitionChunk, in.string());
    }
  }

  Path definitions() {
    return Path.of(stem + ".def");
  }

  Path definitions(long location) {
    return Path.of(stem, Long.toUnsignedString(location) + ".def");
  }

  Path events(long location) {
    return Path.of(stem, Long.toUnsignedString(location) + ".evt");
  }

  private static int chunkSize(Records in) {
    long size = in.u64();
    if (size <= 0 || size > LARGEST_CHUNK) {
      throw in.error("a chunk can't have " + Long.toUnsignedString(size) + " bytes");
    }
    return (int) size;
  }
}
