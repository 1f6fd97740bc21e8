package dev.optweave.binary.elf;

import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** Decompresses ELFCOMPRESS_ZLIB. */
final class Zlib implements Decompressor {
  private final Inflater inflater = new Inflater();

  @Override
  public boolean step(ByteBuffer in, ByteBuffer out) throws DataFormatException {
    inflater.setInput(in);
    inflater.inflate(out);
    return inflater.finished();
  }

  @Override
  public void close() {
    inflater.end();
  }
}
