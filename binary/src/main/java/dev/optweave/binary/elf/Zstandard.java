package dev.optweave.binary.elf;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.optweave.core.InputException;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;

/** Decompresses ELFCOMPRESS_ZSTD. Its native library is unpacked and loaded on first use. */
final class Zstandard implements Decompressor {
  private final ZstdDecompressCtx context = new ZstdDecompressCtx();

  private Zstandard() {}

  static Decompressor open(String file) {
    try {
      return new Zstandard();
    } catch (LinkageError e) {
      throw new InputException(
          file
              + ": is compressed with zstd, whose library can't be loaded from "
              + System.getProperty("java.io.tmpdir")
              + "; run objcopy --decompress-debug-sections on it",
          e);
    }
  }

  @Override
  public boolean step(ByteBuffer in, ByteBuffer out) throws DataFormatException {
    try {
      return context.decompressDirectByteBufferStream(out, in);
    } catch (ZstdException e) {
      DataFormatException damage = new DataFormatException("the zstd stream is damaged");
      damage.initCause(e);
      throw damage;
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
