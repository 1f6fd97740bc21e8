package dev.optweave.trace.probe;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import java.io.IOException;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One process's file, and where its threads' chunks lie. It is neither mapped nor kept open, as a
 * run can have more of them than a process may.
 *
 * @param damage why the rest of the file can't be read, if it can't
 */
record ProcessFile(Path path, Header header, List<Strand> strands, @Nullable String damage)
    implements Serializable {
  private static final int CHUNK_HEADER_BYTES = 16;
  private static final int MOST_CHUNK_BYTES = 16 << 20;
  private static final int TABLE = 1;
  private static final int EVENTS = 2;

  /** The contents of a chunk. */
  record Chunk(long offset, int size) implements Serializable {}

  /**
   * What one thread wrote.
   *
   * @param number from 1, in the process
   * @param handle its pthread_t, which a later thread may have too
   * @param end 0 if it lasted as long as the process
   */
  record Strand(
      long number,
      int tid,
      boolean isWorker,
      long handle,
      long start,
      long end,
      String name,
      List<Chunk> tables,
      List<Chunk> events)
      implements Serializable {}

  private record Chunks(List<Chunk> tables, List<Chunk> events) {}

  static ProcessFile open(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      Header header = Header.read(read(path, channel, new Chunk(0, Header.BYTES)));
      Map<Long, Chunks> byThread = new TreeMap<>();
      String damage = findChunks(path, channel, header.size(), byThread);
      List<Strand> strands = new ArrayList<>();
      for (Map.Entry<Long, Chunks> thread : byThread.entrySet()) {
        try {
          if (strand(path, channel, thread.getKey(), thread.getValue()) instanceof Strand strand) {
            strands.add(strand);
          }
        } catch (FormatException e) {
          damage = e.getMessage();
        }
      }
      return new ProcessFile(path, header, strands, damage);
    }
  }

  /** A chunk, or as much of it as the file has. */
  static Cursor read(Path path, FileChannel channel, Chunk chunk) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(chunk.size);
    while (bytes.hasRemaining()) {
      if (channel.read(bytes, chunk.offset + bytes.position()) < 0) {
        break;
      }
    }
    return new Cursor(
        path.toString(),
        "0x" + Long.toHexString(chunk.offset),
        MemorySegment.ofArray(bytes.array()).asSlice(0, bytes.position()));
  }

  private static @Nullable String findChunks(
      Path path, FileChannel channel, long first, Map<Long, Chunks> byThread) throws IOException {
    long length = channel.size();
    long at = first;
    while (at + CHUNK_HEADER_BYTES <= length) {
      Cursor in = read(path, channel, new Chunk(at, CHUNK_HEADER_BYTES));
      int kind = in.s32();
      int size = in.s32();
      if (kind == 0) {
        return null; // It was killed, or the disk filled, while this chunk was being added.
      } else if (size <= CHUNK_HEADER_BYTES || size > MOST_CHUNK_BYTES) {
        return "%s: the chunk at 0x%x is damaged".formatted(path, at);
      }
      Chunks chunks =
          byThread.computeIfAbsent(in.u32(), _ -> new Chunks(new ArrayList<>(), new ArrayList<>()));
      if (kind == TABLE || kind == EVENTS) {
        (kind == TABLE ? chunks.tables : chunks.events)
            .add(new Chunk(at + CHUNK_HEADER_BYTES, size - CHUNK_HEADER_BYTES));
      }
      at += size;
    }
    return at == length ? null : path + ": is cut off";
  }

  /** A thread's first row describes it. There is none if the thread was killed before that. */
  private static @Nullable Strand strand(Path path, FileChannel channel, long number, Chunks chunks)
      throws IOException {
    if (chunks.tables.isEmpty()) {
      return null;
    }
    Cursor in = read(path, channel, new Chunk(chunks.tables.getFirst().offset, 56));
    if (in.s32() != Tables.THREAD) {
      return null;
    }
    in.skip(Integer.BYTES);
    return new Strand(
        number,
        in.s32(),
        in.s32() != 0,
        in.u64(),
        in.u64(),
        in.u64(),
        Header.text(in, 16),
        chunks.tables,
        chunks.events);
  }
}
