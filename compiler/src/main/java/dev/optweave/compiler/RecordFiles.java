package dev.optweave.compiler;

import dev.optweave.compiler.gcc.GccRecords;
import dev.optweave.compiler.gcc.PrefetchDump;
import dev.optweave.compiler.gcc.SmsDump;
import dev.optweave.compiler.intel.IntelReport;
import dev.optweave.compiler.llvm.LlvmRecords;
import dev.optweave.compiler.nvidia.MinfoListing;
import dev.optweave.compiler.remarks.CompilerFile;
import dev.optweave.compiler.remarks.RecordFile;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.core.InputException;
import dev.optweave.core.TextLines;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.ZipException;

/** Opens a file of optimization records of any compiler, gzipped or not. */
public final class RecordFiles {
  /** A build log can have much else before its first remark. */
  private static final int HEAD_BYTES = 1 << 16;

  private interface Format {
    void read(RemarkSink sink) throws IOException;
  }

  private RecordFiles() {}

  /**
   * Streams through a file. Damage ends the reading and is named in the result.
   *
   * @throws InputException if the file can't be opened or is of no known format
   */
  public static RecordFile read(Path path) {
    return CompilerFile.read(
        path, "record", bytes -> read(path, new BufferedInputStream(bytes, HEAD_BYTES)));
  }

  private static RecordFile read(Path path, InputStream bytes) throws IOException {
    byte[] start = peek(bytes);
    Charset charset = charset(start);
    String head = new String(start, charset);
    TextLines lines = new TextLines(text(bytes, charset, head.startsWith("\uFEFF")));
    head = TextLines.plain(head.replace("\uFEFF", "")).strip();
    if (GccRecords.recognises(head)) {
      return read(path, "gcc", sink -> GccRecords.read(bytes, sink));
    } else if (LlvmRecords.recognises(head)) {
      return read(path, "llvm", sink -> LlvmRecords.read(lines, sink));
    } else if (PrefetchDump.recognises(head)) {
      return read(path, "gcc", sink -> PrefetchDump.read(lines, sink));
    } else if (SmsDump.recognises(head)) {
      return read(path, "gcc", sink -> SmsDump.read(lines, sink));
    } else if (IntelReport.recognises(head)) {
      return read(path, "intel", sink -> IntelReport.read(lines, sink));
    } else if (MinfoListing.recognises(head)) {
      return read(path, "nvidia", sink -> MinfoListing.read(lines, sink));
    }
    throw new InputException(
        path + ": not optimization records of gcc, clang, flang, Intel or NVIDIA");
  }

  private static RecordFile read(Path path, String compiler, Format format) {
    RemarkSink sink = new RemarkSink(compiler);
    try {
      format.read(sink);
      return sink.finish(path, null);
    } catch (EOFException _) {
      return sink.finish(path, "cut off");
    } catch (IOException e) {
      return sink.finish(path, "damaged (" + e.getMessage() + ")");
    }
  }

  /** The first bytes, or those before the damage: the reader meets that again. */
  private static byte[] peek(InputStream bytes) throws IOException {
    byte[] head = new byte[HEAD_BYTES];
    int length = 0;
    bytes.mark(HEAD_BYTES);
    try {
      for (int next; length < HEAD_BYTES && (next = bytes.read()) >= 0; ) {
        head[length++] = (byte) next;
      }
    } catch (EOFException | ZipException e) {
      if (length == 0) {
        throw e;
      }
    }
    bytes.reset();
    return Arrays.copyOf(head, length);
  }

  /** Windows shells redirect a compiler's output as UTF-16. */
  private static Charset charset(byte[] start) {
    int mark = start.length < 2 ? 0 : (start[0] & 0xff) << 8 | (start[1] & 0xff);
    return switch (mark) {
      case 0xfffe -> StandardCharsets.UTF_16LE;
      case 0xfeff -> StandardCharsets.UTF_16BE;
      default -> StandardCharsets.UTF_8;
    };
  }

  private static Reader text(InputStream bytes, Charset charset, boolean isMarked)
      throws IOException {
    bytes.skipNBytes(isMarked ? "\uFEFF".getBytes(charset).length : 0);
    return new InputStreamReader(bytes, charset);
  }
}
