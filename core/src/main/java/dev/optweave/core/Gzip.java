package dev.optweave.core;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;

/** Opens a file that may be gzipped, and refuses one that unpacks out of all proportion. */
public final class Gzip {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Records and traces stay far below this. One byte over and over reaches twice as much. */
  private static final int MOST_RATIO = 500;

  private static final long ALWAYS_ALLOWED = 32 << 20;

  private Gzip() {}

  /** The file's bytes, unpacked. A read past the limit throws {@link InputException}. */
  public static InputStream open(Path path) throws IOException {
    InputStream file = new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES);
    try {
      file.mark(2);
      boolean isGzip = (file.read() | file.read() << 8) == GZIPInputStream.GZIP_MAGIC;
      file.reset();
      return isGzip ? new Bounded(path, file) : file;
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  /** Compares with what was read so far, so that a large bomb is refused as soon as a small one. */
  private static final class Bounded extends GZIPInputStream {
    private final Path path;
    private long allowed = ALWAYS_ALLOWED;

    Bounded(Path path, InputStream file) throws IOException {
      super(file, BUFFER_BYTES);
      this.path = path;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      long before = inf.getBytesRead();
      int count = super.read(bytes, offset, length);
      long after = inf.getBytesRead(); // It starts again with each member of the file.
      allowed += MOST_RATIO * (after >= before ? after - before : after) - Math.max(0, count);
      if (allowed < 0) {
        throw new InputException(
            "%s: decompresses to more than %d times its size; if that is right, gunzip it first"
                .formatted(path, MOST_RATIO));
      }
      return count;
    }

    // Told that more is at hand, buffers read ahead into the damage and lose what they had.
    @Override
    public int available() {
      return 0;
    }
  }
}
