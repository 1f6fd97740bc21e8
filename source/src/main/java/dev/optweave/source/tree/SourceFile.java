package dev.optweave.source.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import dev.optweave.core.Sorted;
import java.nio.file.Path;
import java.util.List;

/** A file as it was when it was parsed. Offsets count bytes from 0; lines and columns from 1. */
public final class SourceFile {
  private final Path path;
  private final byte[] bytes;
  private final boolean isSystem;
  private final Lazy<int[]> lineStarts = new Lazy<>(this::findLines);

  public SourceFile(Path path, byte[] bytes, boolean isSystem) {
    this.path = path;
    this.bytes = bytes;
    this.isSystem = isSystem;
  }

  /** Absolute, with links resolved. */
  public Path path() {
    return path;
  }

  /** Whether it is a header of the system, the compiler or an installed library. */
  public boolean isSystem() {
    return isSystem;
  }

  /** The exact content. It is not a copy: don't change it. */
  public byte[] bytes() {
    return bytes;
  }

  public int size() {
    return bytes.length;
  }

  public String text(int start, int end) {
    return new String(bytes, start, end - start, UTF_8);
  }

  public int lineCount() {
    int[] starts = lineStarts.get();
    return starts[starts.length - 1] == bytes.length ? starts.length - 1 : starts.length;
  }

  public int line(int offset) {
    return Sorted.floor(lineStarts.get(), offset) + 1;
  }

  public int column(int offset) {
    return offset - lineStart(line(offset)) + 1;
  }

  /** The file's size for a line past the last. */
  public int lineStart(int line) {
    int[] starts = lineStarts.get();
    return line <= starts.length ? starts[line - 1] : bytes.length;
  }

  /** Its comments and preprocessor directives by their starts, in skipped branches too. */
  public List<Trivia> trivia() {
    return Trivia.scan(bytes);
  }

  private int[] findLines() {
    IntList starts = new IntList();
    starts.add(0);
    for (int i = 0; i < bytes.length; i++) {
      byte c = bytes[i];
      if (c == '\n' || (c == '\r' && (i + 1 == bytes.length || bytes[i + 1] != '\n'))) {
        starts.add(i + 1);
      }
    }
    return starts.toArray();
  }
}
