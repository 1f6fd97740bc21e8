package dev.optweave.trace.column;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Where the columns of one trace live: in the heap up to a budget, and beyond it in a temporary
 * file that has no name, so that it goes when the process does. Any thread may use it.
 */
public final class Store {
  private static final long EXTENT_BYTES = 64L << 20;

  /** A smaller block takes no more of the heap than a reference to the file would. */
  private static final int SMALL_BYTES = 128;

  private final AtomicLong budgetBytes;
  private final Overflow file;
  private final Scratch scratch;
  private MemorySegment extent = MemorySegment.NULL;
  private long extentStart;
  private long written;

  /** Working arrays may take half as much again. */
  public Store(long budgetBytes, Path folder) {
    this.budgetBytes = new AtomicLong(budgetBytes);
    file = new Overflow(folder);
    scratch = new Scratch(budgetBytes / 2, folder);
  }

  /** A store that takes a quarter of the heap, and then $TMPDIR. */
  public static Store standard() {
    return oneOf(1);
  }

  /** One of several that are used at once, and together take what the standard one does. */
  public static Store oneOf(int stores) {
    String folder = System.getenv().getOrDefault("TMPDIR", "");
    return new Store(
        Runtime.getRuntime().maxMemory() / 4 / stores,
        Path.of(folder.isEmpty() ? "/var/tmp" : folder));
  }

  public Scratch scratch() {
    return scratch;
  }

  public Column.Builder column() {
    return new Column.Builder(this);
  }

  Block pack(Cells cells) {
    long[] array = cells.array();
    int stride = cells.stride();
    int end = cells.count() * stride;
    long least = cells.get(0);
    long most = least;
    for (int at = cells.first(); at < end; at += stride) {
      long value = array[at];
      most = value > most ? value : most;
      least = value < least ? value : least;
    }
    int width = Block.width(most - least);
    int bytes = cells.count() * width;
    if (bytes <= SMALL_BYTES || budgetBytes.addAndGet(-bytes) >= 0) {
      return Block.inHeap(cells, least, width);
    }
    try {
      return new Block.Mapped(append(Block.Mapped.encode(cells, least, width)), least, width);
    } catch (IOException e) {
      throw file.refusal(e);
    }
  }

  /** Writes instead of filling the mapping, where a full disk would be a fatal signal. */
  private synchronized MemorySegment append(ByteBuffer bytes) throws IOException {

    int size = bytes.remaining();
    if (written + size > extentStart + extent.byteSize()) {
      extentStart = written;
      extent =
          file.channel().map(FileChannel.MapMode.READ_ONLY, written, EXTENT_BYTES, Arena.ofAuto());
    }
    MemorySegment slice = extent.asSlice(written - extentStart, size);
    while (bytes.hasRemaining()) {
      written += file.channel().write(bytes, written);
    }
    return slice;
  }
}
