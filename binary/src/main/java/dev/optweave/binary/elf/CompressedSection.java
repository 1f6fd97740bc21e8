package dev.optweave.binary.elf;

import com.github.luben.zstd.ZstdDirectBufferDecompressingStream;
import dev.optweave.core.Cursor;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/** A section under SHF_COMPRESSED, or in GNU's older .zdebug form. */
record CompressedSection(int method, long size, MemorySegment packed) {
  static final String OLD_PREFIX = ".zdebug_";
  private static final int ZLIB = 1;
  private static final int ZSTD = 2;
  private static final int CHUNK = 1 << 20;

  /** Deflate can't do better, and debug information in zstd comes nowhere near. */
  private static final long MAX_RATIO = 1032;

  /** Null if the section is stored as it is. */
  static @Nullable CompressedSection of(String file, SectionHeader header, MemorySegment bytes) {
    boolean old = header.name().startsWith(OLD_PREFIX);
    if (header.type() == Section.NOBITS || !(old || header.has(Section.COMPRESSED))) {
      return null;
    }
    Cursor in = new Cursor(file, header.name(), header.stored(bytes));
    int method = old ? ZLIB : in.s32();
    in.skip(4);
    long size = old ? Long.reverseBytes(in.u64()) : in.u64();
    in.skip(old ? 0 : 8);
    if (method != ZLIB && method != ZSTD) {
      throw in.error("unknown compression method " + method);
    } else if (size < 0 || size > Math.max(CHUNK, in.remaining() * MAX_RATIO)) {
      throw in.error(
          "claims "
              + Long.toUnsignedString(size)
              + " bytes, more than "
              + MAX_RATIO
              + " times its compressed size");
    }
    return new CompressedSection(method, size, in.bytes(in.remaining()));
  }

  MemorySegment unpack() throws IOException {
    MemorySegment out = Arena.ofAuto().allocate(size);
    if (packed.byteSize() > Integer.MAX_VALUE - 8) {
      throw new IOException("too large");
    }
    if (method == ZSTD) {
      try (var in = new ZstdDirectBufferDecompressingStream(packed.asByteBuffer())) {
        in.read(out.asByteBuffer());
      }
      return out;
    }
    try (Inflater inflater = new Inflater()) {
      inflater.setInput(packed.asByteBuffer());
      ByteBuffer buffer = out.asByteBuffer();
      inflater.inflate(buffer);
    } catch (DataFormatException e) {
      throw new IOException(e.getMessage(), e);
    }
    return out;
  }
}
