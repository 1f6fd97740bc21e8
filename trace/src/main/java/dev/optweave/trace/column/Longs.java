package dev.optweave.trace.column;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An array of longs that may be larger than the heap. One thread may add to it, and several may set
 * different cells. Closing it gives its pages back.
 */
public final class Longs implements AutoCloseable {
  private static final int CELL_MASK = Scratch.PAGE_LONGS - 1;

  private final Scratch scratch;
  private long[] @Nullable [] inHeap = {};
  private int[] inFile = {};
  private int pages;
  private long size;

  Longs(Scratch scratch) {
    this.scratch = scratch;
  }

  public long size() {
    return size;
  }

  public long get(long at) {
    int page = (int) (at >>> Scratch.PAGE_SHIFT);
    long[] cells = inHeap[page];
    return cells != null
        ? cells[(int) at & CELL_MASK]
        : scratch.get(inFile[page], (int) at & CELL_MASK);
  }

  public void set(long at, long value) {
    int page = (int) (at >>> Scratch.PAGE_SHIFT);
    long[] cells = inHeap[page];
    if (cells != null) {
      cells[(int) at & CELL_MASK] = value;
    } else {
      scratch.set(inFile[page], (int) at & CELL_MASK, value);
    }
  }

  public void add(long value) {
    if ((size & CELL_MASK) == 0) {
      addPage();
    }
    set(size++, value);
  }

  @Override
  public void close() {
    for (int page = 0; page < pages; page++) {
      if (inHeap[page] != null) {
        scratch.freeHeapPage();
      } else {
        scratch.freeFilePage(inFile[page]);
      }
    }
    inHeap = new long[0][];
    pages = 0;
    size = 0;
  }

  Scratch scratch() {
    return scratch;
  }

  void extendTo(long newSize) {
    while ((long) pages << Scratch.PAGE_SHIFT < newSize) {
      addPage();
    }
    size = newSize;
  }

  private void addPage() {
    if (pages == inHeap.length) {
      inHeap = Arrays.copyOf(inHeap, pages + pages / 2 + 1);
      inFile = Arrays.copyOf(inFile, inHeap.length);
    }
    inHeap[pages] = scratch.heapPage();
    if (inHeap[pages] == null) {
      inFile[pages] = scratch.filePage();
    }
    pages++;
  }
}
