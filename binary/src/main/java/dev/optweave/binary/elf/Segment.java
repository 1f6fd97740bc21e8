package dev.optweave.binary.elf;

import dev.optweave.core.Cursor;
import dev.optweave.core.InputException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** A program header. */
record Segment(int type, int flags, long offset, long address, long fileSize, long memorySize) {
  static final int LOAD = 1;
  static final int DYNAMIC = 2;
  static final int INTERP = 3;
  static final int NOTE = 4;
  static final int GNU_EH_FRAME = 0x6474e550;
  private static final int SIZE = 56;

  /** The Linux kernel loads no file whose table is larger than 64 KiB. */
  private static final int MAX_COUNT = 65536 / SIZE;

  static List<Segment> readAll(String name, MemorySegment bytes, Header.Table table) {
    List<Segment> segments = new ArrayList<>();
    if (table.count() == 0) {
      return segments;
    } else if (table.entrySize() != SIZE || table.count() > MAX_COUNT) {
      throw new InputException(name + ": its program headers are damaged");
    }
    Header.requireBytes(name, bytes, "program headers", table.offset(), table.count() * SIZE);
    Cursor in = new Cursor(name, "program headers", bytes).at(table.offset());
    while (segments.size() < table.count()) {
      int type = in.s32();
      int flags = in.s32();
      long offset = in.u64();
      long address = in.u64();
      in.skip(8); // The physical address.
      segments.add(new Segment(type, flags, offset, address, in.u64(), in.u64()));
      in.skip(8); // The alignment.
    }
    return segments;
  }

  boolean isExecutable() {
    return (flags & 1) != 0;
  }

  boolean isWritable() {
    return (flags & 2) != 0;
  }
}
