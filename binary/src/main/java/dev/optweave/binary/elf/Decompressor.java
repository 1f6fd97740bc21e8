package dev.optweave.binary.elf;

import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;

/** Undoes one compression method, a piece at a time. */
interface Decompressor extends AutoCloseable {
  /** Advances both direct buffers as far as it can, and says whether a stream ended there. */
  boolean step(ByteBuffer in, ByteBuffer out) throws DataFormatException;

  @Override
  void close();
}
