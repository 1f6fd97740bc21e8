package dev.optweave.binary.elf;

import dev.optweave.core.Cache;
import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import org.jspecify.annotations.Nullable;

/** A section under SHF_COMPRESSED, or in GNU's older .zdebug form. */
record CompressedSection(String file, String name, int method, long size, MemorySegment packed) {
  static final String OLD_PREFIX = ".zdebug_";
  private static final int ZLIB = 1;
  private static final int ZSTD = 2;
  private static final int CHUNK = 1 << 18;
  private static final long INPUT_WINDOW = 1L << 30;

  /** The limit against bombs. Deflate can't do better, and DWARF in zstd comes nowhere near. */
  private static final long MAX_RATIO = 1032;

  private static final long ALWAYS_ALLOWED = 1L << 20;

  /** Null if the section is stored as it is. */
  static @Nullable CompressedSection of(String file, SectionHeader header, MemorySegment bytes) {
    boolean old = !header.has(Section.COMPRESSED);
    if (header.type() == Section.NOBITS
        || header.size() == 0
        || header.has(Section.ALLOC)
        || (old && !header.name().startsWith(OLD_PREFIX))) {
      return null;
    }
    Cursor in = new Cursor(file, header.name(), header.stored(bytes));
    int method = old ? ZLIB : in.s32();
    in.skip(4); // The letters ZLIB, or a reserved word.
    long size = old ? Long.reverseBytes(in.u64()) : in.u64();
    in.skip(old ? 0 : 8);
    if (method != ZLIB && method != ZSTD) {
      throw in.error("unknown compression method " + method);
    } else if (size < 0 || size > Math.max(ALWAYS_ALLOWED, in.remaining() * MAX_RATIO)) {
      throw in.error(
          "claims "
              + Long.toUnsignedString(size)
              + " bytes, over the limit of "
              + MAX_RATIO
              + " times its compressed size");
    }
    return new CompressedSection(file, header.name(), method, size, in.bytes(in.remaining()));
  }

  /** Gives the sink exactly {@link #size} bytes, a chunk at a time, or throws. */
  void unpackTo(Cache.Sink sink) throws IOException {
    long read = 0;
    long written = 0;
    try (Arena arena = Arena.ofConfined();
        Decompressor decompressor = method == ZSTD ? Zstandard.open(file) : new Zlib()) {
      ByteBuffer out = arena.allocate(Math.min(size + 1, CHUNK)).asByteBuffer();
      boolean ended = false;
      while (!ended || written < size) {
        ByteBuffer in =
            packed.asSlice(read, Math.min(INPUT_WINDOW, packed.byteSize() - read)).asByteBuffer();
        ended = decompressor.step(in, out.clear());
        read += in.position();
        written += out.position();
        if (written > size
            || (in.position() == 0 && out.position() == 0 && !(ended && written == size))) {
          throw new DataFormatException("it doesn't hold the " + size + " bytes that it claims");
        }
        sink.write(out.flip());
      }
    } catch (DataFormatException e) {
      throw new FormatException(file, name, read, "can't be decompressed: " + e.getMessage());
    }
  }
}
