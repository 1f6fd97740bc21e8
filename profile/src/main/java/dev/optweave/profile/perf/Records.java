package dev.optweave.profile.perf;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** One stream of records, compressed or not. It can be walked more than once. */
final class Records {
  /**
   * As a word reader, it may take whole sample records many at a time, in place of visiting each.
   */
  interface Visitor extends Cursor.WordReader {
    /** The body is valid only during the call. */
    void visit(int type, int misc, Cursor body);
  }

  static final int HEADER_BYTES = 8;
  static final String CUT_OFF = "damaged or cut-off parts of recordings";
  private static final int TRACING_DATA = 66;
  private static final int AUXTRACE = 71;
  private static final int COMPRESSED = 81;
  private static final int COMPRESSED_SIZED = 83;

  private final Path file;
  private final MemorySegment bytes;
  private final Warnings warnings;

  Records(Path file, MemorySegment bytes, Warnings warnings) {
    this.file = file;
    this.bytes = bytes;
    this.warnings = warnings;
  }

  /** Damage ends the walk with a warning: past it, nothing says where the next record starts. */
  void walk(Visitor visitor) {
    Cursor in = Cursor.overWords(file.toString(), "perf records", bytes);
    try (Inflation inflation = new Inflation(visitor)) {
      Cursor body = in.split(0);
      while (next(in, body, visitor, inflation)) {
        // Each has been visited.
      }
      if (!in.atEnd()) {
        throw in.error("it ends inside a record");
      }
    } catch (FormatException e) {
      warnings.add(CUT_OFF, e.getMessage() + "; what comes before is used");
    }
  }

  /** The words of a sample record, header included, if it ends at a word; else 0. */
  static int sampleWords(long header) {
    return (header & 0x7_0000_ffff_ffffL) == Samples.SAMPLE ? (int) (header >>> 51) : 0;
  }

  static int misc(long header) {
    return (int) (header >>> 32) & 0xffff;
  }

  /** False, with the cursor before it, if the next record isn't all there. */
  private static boolean next(
      Cursor in, Cursor body, Visitor visitor, @Nullable Inflation inflation) {
    in.offerWords(visitor);
    if (in.remaining() < HEADER_BYTES) {
      return false;
    }
    long header = in.u64();
    int type = (int) header;
    long size = (header >>> 48) - HEADER_BYTES;
    if (size < 0) {
      throw in.error("a record is shorter than its header");
    } else if (size > in.remaining()) {
      in.seek(in.offset() - HEADER_BYTES);
      return false;
    }
    in.splitInto(body, size);
    switch (type) {
      case TRACING_DATA -> in.skip(body.u32());
      case AUXTRACE -> in.skip(body.u64());
      case COMPRESSED, COMPRESSED_SIZED -> {
        if (inflation == null) {
          throw in.error("a compressed record lies inside another");
        }
        inflation.add(body.split(type == COMPRESSED ? size : body.u64()));
      }
      default -> visitor.visit(type, misc(header), body);
    }
    return true;
  }

  /** The payloads are one zstd stream that never ends, and records straddle them. */
  private final class Inflation implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 20;

    /** Real recordings stay below 200, also those that copy idle stacks. */
    private static final int MOST_RATIO = 2000;

    private final Visitor visitor;
    private @Nullable ZstdDecompressCtx context;
    private ByteBuffer plain = ByteBuffer.allocate(0);
    private long inflated;

    Inflation(Visitor visitor) {
      this.visitor = visitor;
    }

    void add(Cursor payload) {
      ZstdDecompressCtx zstd = context != null ? context : start();
      ByteBuffer packed = payload.bytes(payload.remaining()).asByteBuffer();
      for (boolean full = true; full || packed.hasRemaining(); ) {
        try {
          zstd.decompressDirectByteBufferStream(plain, packed);
        } catch (ZstdException _) {
          throw payload.error("the zstd stream is damaged");
        }
        full = !plain.hasRemaining();
        Cursor in =
            Cursor.overWords(
                file.toString(), "decompressed records", MemorySegment.ofBuffer(plain.flip()));
        Cursor body = in.split(0);
        while (next(in, body, visitor, null)) {
          // Each has been visited.
        }
        inflated += in.offset();
        plain.position((int) in.offset()).compact();
        if (inflated > 16L * BUFFER_BYTES + MOST_RATIO * bytes.byteSize()) {
          throw new InputException(
              file + ": decompresses to more than " + MOST_RATIO + " times its size");
        }
      }
    }

    private ZstdDecompressCtx start() {
      try {
        context = new ZstdDecompressCtx();
      } catch (LinkageError e) {
        throw new InputException(
            "%s: is compressed with zstd, whose library can't be loaded from %s; record without -z"
                .formatted(file, System.getProperty("java.io.tmpdir")),
            e);
      }
      plain = ByteBuffer.allocateDirect(BUFFER_BYTES);
      return context;
    }

    @Override
    public void close() {
      if (context != null) {
        context.close();
      }
    }
  }
}
