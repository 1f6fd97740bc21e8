package dev.optweave.trace.column;

import dev.optweave.core.IntList;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Pages for working arrays: in the heap up to a budget, and beyond it in a temporary file. Any
 * thread may use it.
 */
public final class Scratch {
  static final int PAGE_SHIFT = 9;
  static final int PAGE_LONGS = 1 << PAGE_SHIFT;

  private static final int PAGE_BYTES = PAGE_LONGS * Long.BYTES;
  private static final int EXTENT_SHIFT = 12;
  private static final int EXTENT_PAGES = 1 << EXTENT_SHIFT;
  private static final long EXTENT_BYTES = (long) EXTENT_PAGES * PAGE_BYTES;
  private static final long[] ZEROS = new long[PAGE_LONGS];

  private final Overflow file;
  private final IntList freePages = new IntList();
  private long budgetBytes;
  private int filePages;
  private volatile LongBuffer[] extents = {};

  Scratch(long budgetBytes, Path folder) {
    this.budgetBytes = budgetBytes;
    file = new Overflow(folder);
  }

  /** An empty array. */
  public Longs longs() {
    return new Longs(this);
  }

  public Longs zeros(long size) {
    Longs longs = new Longs(this);
    longs.extendTo(size);
    return longs;
  }

  synchronized long @Nullable [] heapPage() {
    if (budgetBytes < PAGE_BYTES) {
      return null;
    }
    budgetBytes -= PAGE_BYTES;
    return new long[PAGE_LONGS];
  }

  /** The number of a page of zeros. */
  synchronized int filePage() {
    if (!freePages.isEmpty()) {
      int page = freePages.removeLast();
      extents[page >>> EXTENT_SHIFT].put(index(page, 0), ZEROS);
      return page;
    } else if (filePages % EXTENT_PAGES == 0) {
      addExtent();
    }
    return filePages++;
  }

  synchronized void freeHeapPage() {
    budgetBytes += PAGE_BYTES;
  }

  synchronized void freeFilePage(int page) {
    freePages.add(page);
  }

  long get(int page, int cell) {
    return extents[page >>> EXTENT_SHIFT].get(index(page, cell));
  }

  void set(int page, int cell, long value) {
    extents[page >>> EXTENT_SHIFT].put(index(page, cell), value);
  }

  private static int index(int page, int cell) {
    return (page & (EXTENT_PAGES - 1)) << PAGE_SHIFT | cell;
  }

  /** Writes all of it first, as a disk that fills under a mapping is a fatal signal. */
  private void addExtent() {
    long start = extents.length * EXTENT_BYTES;
    try {
      ByteBuffer zeros = ByteBuffer.allocate(1 << 16);
      for (long at = start; at < start + EXTENT_BYTES; ) {
        at += file.channel().write(zeros.clear(), at);
      }
      LongBuffer[] more = Arrays.copyOf(extents, extents.length + 1);
      more[extents.length] =
          file.channel()
              .map(FileChannel.MapMode.READ_WRITE, start, EXTENT_BYTES)
              .order(ByteOrder.nativeOrder())
              .asLongBuffer();
      extents = more;
    } catch (IOException e) {
      throw file.refusal(e);
    }
  }
}
