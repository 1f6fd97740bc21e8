package dev.optweave.trace.otf2;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.FormatException;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.LongStream;

/**
 * Reads the fields of one file of an archive, a chunk at a time. It copies each chunk into an array
 * because a trace has more files than may be mapped, and arrays are faster to decode.
 */
final class Records implements AutoCloseable {
  static final int END_OF_FILE = 2;

  private static final int PADDING = 0;
  private static final int CHUNK_HEADER = 3;
  private static final int LITTLE_ENDIAN = 0x42;
  private static final int BIG_ENDIAN = 0x23;
  private static final int ALL_BITS = 0xff;
  private static final int EVENT_NUMBERS_BYTES = 16;

  /** A number is read as eight bytes, and then masked. This many after the chunk allow that. */
  private static final int SLACK = Long.BYTES + 1;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long[] MASKS =
      LongStream.rangeClosed(0, Long.BYTES)
          .map(size -> size == 0 ? 0 : -1L >>> (Long.SIZE - Byte.SIZE * size))
          .toArray();

  private final Path path;
  private final FileChannel channel;
  private final byte[] chunk;
  private long chunkStart;
  private int chunkSize;
  private int at;
  private int limit;
  private boolean bigEndian;

  Records(Path path, int chunkBytes) throws IOException {
    if (!Files.isRegularFile(path)) { // Opening a pipe would wait for a writer.
      throw new NoSuchFileException(path.toString());
    }
    this.path = path;
    channel = FileChannel.open(path);
    chunk = new byte[(int) Math.min(chunkBytes, channel.size()) + SLACK];
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  /** Reads the next chunk, and the two bytes with which every chunk and the anchor start. */
  void load() throws IOException {
    chunkStart += chunkSize;
    ByteBuffer buffer = ByteBuffer.wrap(chunk, 0, chunk.length - SLACK);
    int count = 0;
    while (count >= 0 && buffer.hasRemaining()) {
      count = channel.read(buffer);
    }
    chunkSize = buffer.position();
    limit = chunkSize;
    at = 0;
    int marker = u8();
    int order = u8();
    if (marker != CHUNK_HEADER || (order != LITTLE_ENDIAN && order != BIG_ENDIAN)) {
      throw error("no chunk starts here");
    }
    bigEndian = order == BIG_ENDIAN;
  }

  /** The id of the next record. The one before it must have been read or skipped to its end. */
  int next() throws IOException {
    int id = at < chunkSize ? chunk[at++] & 0xff : PADDING;
    while (id == PADDING) {
      load();
      skip(EVENT_NUMBERS_BYTES);
      id = u8();
    }
    return id;
  }

  /** Reads a record's length. Fields can then be read only as far as its end. */
  void begin() {
    long length = u8();
    if (length == ALL_BITS) {
      length = u64();
    }
    if (length < 0 || length > limit - at) {
      throw error("a record is cut off");
    }
    limit = at + (int) length;
  }

  /** Whether the record has another field. Older writers leave out the last ones. */
  boolean hasMore() {
    return at < limit;
  }

  /** Skips the rest of the record, which newer writers may have added to. */
  void end() {
    at = limit;
    limit = chunkSize;
  }

  int u8() {
    if (at >= limit) {
      throw cutOff();
    }
    return chunk[at++] & 0xff;
  }

  long u64() {
    int start = at;
    if (limit - start < Long.BYTES) {
      throw cutOff();
    }
    at = start + Long.BYTES;
    long bits = (long) LONGS.get(chunk, start);
    return bigEndian ? Long.reverseBytes(bits) : bits;
  }

  /** A compressed number: a count of bytes, and those. One that is undefined reads as -1. */
  long number() {
    int start = at + 1;
    int size = chunk[start - 1] & 0xff;
    if (size > Long.BYTES || size > limit - start) {
      return undefined();
    }
    at = start + size;
    long bits = (long) LONGS.get(chunk, start) & MASKS[size];
    return bigEndian ? Long.reverseBytes(bits) >>> (Long.SIZE - Byte.SIZE * size) : bits;
  }

  /** A compressed reference, rank or tag. */
  int id() {
    return (int) number();
  }

  /** A count of items, each of which takes at least a byte of the record. */
  int count() {
    long count = number();
    if (count < 0 || count > limit - at) {
      throw error("a record is too short for its " + Long.toUnsignedString(count) + " items");
    }
    return (int) count;
  }

  String string() {
    int start = at;
    int next = u8();
    while (next != 0) {
      next = u8();
    }
    return new String(chunk, start, at - start - 1, UTF_8);
  }

  void skip(int size) {
    if (size > limit - at) {
      throw cutOff();
    }
    at += size;
  }

  FormatException error(String problem) {
    return new FormatException(path.toString(), "file", chunkStart + at, problem);
  }

  private long undefined() {
    int size = u8();
    if (size != ALL_BITS) {
      throw size > Long.BYTES ? error("a number can't have " + size + " bytes") : cutOff();
    }
    return -1;
  }

  private FormatException cutOff() {
    return error("is cut off");
  }
}
