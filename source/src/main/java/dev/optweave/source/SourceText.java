package dev.optweave.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HexFormat;
import java.util.zip.CRC32;

/**
 * One source file. As in gcc and clang, LF, CRLF and a lone CR each end a line, a form feed does
 * not, and columns count bytes from 1. Any thread may use it.
 */
public final class SourceText {
  public static final int MAX_MEBIBYTES = 64;
  private static final int MAX_BYTES = MAX_MEBIBYTES << 20;

  private final Path path;
  private final SourceLanguage language;
  private final Lines decoded;
  private final Lazy<SourceLoops> loops;

  /** The content has one char for each byte, so that offsets into it give byte columns. */
  SourceText(Path path, String content) {
    Lines bytes = new Lines(content.replace("\r\n", "\n").replace('\r', '\n'));
    SourceLanguage named = SourceLanguage.of(path);
    this.path = path;
    this.language =
        named == SourceLanguage.FORTRAN_FIXED && FortranReader.looksFreeForm(bytes)
            ? SourceLanguage.FORTRAN
            : named;
    this.decoded = decode(bytes);
    this.loops = new Lazy<>(() -> SourceLoops.scan(bytes, language));
  }

  private SourceText(SourceText other, int[] lines) {
    path = other.path;
    language = other.language;
    StringBuilder text = new StringBuilder();
    for (int line = 1; line < lines.length; line++) {
      text.append(other.line(lines[line])).append('\n');
    }
    decoded = new Lines(text.toString());
    loops = new Lazy<>(() -> new SourceLoops(other.loops(), lines));
  }

  /**
   * This text under the line numbers of another version of the file.
   *
   * @param lines for each line of that version, its number here, or 0 if it isn't here
   */
  public SourceText renumbered(int[] lines) {
    return new SourceText(this, lines);
  }

  /**
   * Reads a file.
   *
   * @throws InputException unless it is a regular text file of at most {@link #MAX_MEBIBYTES}
   */
  public static SourceText read(Path path) {
    byte[] bytes = bytesOf(path);
    String content = new String(bytes, ISO_8859_1);
    if (content.startsWith("\377\376") || content.startsWith("\376\377")) {
      content = new String(new String(bytes, UTF_16).getBytes(UTF_8), ISO_8859_1);
    } else if (content.startsWith("\357\273\277")) {
      content = content.substring(3);
    }
    // Compilers pass over a stray NUL. Even compressed data has one in 256 bytes.
    if (content.indexOf(0) >= 0
        && content.chars().filter(c -> c == 0).count() > content.length() / 1000) {
      throw new InputException(path + ": not source text: it holds NUL bytes");
    }
    return new SourceText(path, content);
  }

  public Path path() {
    return path;
  }

  /** What the name says, except that a {@code .f} file written in free form counts as such. */
  public SourceLanguage language() {
    return language;
  }

  /** The text with line feeds alone and no byte order mark. What is not UTF-8 is Latin-1. */
  public String text() {
    return decoded.text();
  }

  public int lineCount() {
    return decoded.count();
  }

  /** A line without its line feed, counted from 1; empty if there is no such line. */
  public String line(int line) {
    return decoded.get(line);
  }

  /** Eight hex digits that recognise a line after it has moved or its white space has changed. */
  public String fingerprint(int line) {
    CRC32 hash = new CRC32();
    for (byte b : line(line).getBytes(UTF_8)) {
      if (Byte.toUnsignedInt(b) > ' ') {
        hash.update(b);
      }
    }
    return HexFormat.of().toHexDigits((int) hash.getValue());
  }

  public SourceLoops loops() {
    return loops.get();
  }

  /** The bytes of a file as they are, with the refusals of {@link #read}. */
  public static byte[] bytesOf(Path path) {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (!file.isRegularFile()) {
        throw new InputException(path + ": not a regular file");
      }
      if (file.size() > MAX_BYTES) {
        throw new InputException(
            path + ": larger than " + MAX_MEBIBYTES + " MiB, the limit for a source file");
      }
      // Files of /proc claim to be empty and may never end, so the stated size is the limit.
      try (InputStream in = Files.newInputStream(path)) {
        return in.readNBytes((int) file.size());
      }
    } catch (NoSuchFileException e) {
      throw new InputException(path + ": no such file", e);
    } catch (AccessDeniedException e) {
      throw new InputException(path + ": permission denied", e);
    } catch (IOException e) {
      throw new InputException(path + ": cannot be read: " + e.getMessage(), e);
    }
  }

  private static Lines decode(Lines bytes) {
    try {
      ByteBuffer encoded = ByteBuffer.wrap(bytes.text().getBytes(ISO_8859_1));
      String text = UTF_8.newDecoder().decode(encoded).toString();
      return text.length() == bytes.text().length() ? bytes : new Lines(text);
    } catch (CharacterCodingException _) {
      return bytes;
    }
  }
}
