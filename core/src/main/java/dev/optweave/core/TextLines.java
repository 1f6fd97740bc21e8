package dev.optweave.core;

import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of a text stream, however it was saved. Memory stays bounded whatever it holds. */
public final class TextLines {
  private static final int LONGEST_LINE = 1 << 20;
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*+[mK]");

  private final Reader reader;
  private final char[] buffer = new char[1 << 16];
  private final StringBuilder line = new StringBuilder();
  private int at;
  private int end;
  private boolean afterReturn;
  private boolean isEnded = true;

  public TextLines(Reader reader) {
    this.reader = reader;
  }

  /** UTF-8, or UTF-16 where a byte order mark says so. */
  public static String decode(byte[] bytes) {
    String text = new String(bytes, charsetOf(bytes));
    return text.startsWith("\ufeff") ? text.substring(1) : text;
  }

  /** The first line, counted from 1, in which {@link #decode} has to replace bytes; else 0. */
  public static long firstUndecodable(byte[] bytes) {
    CharBuffer text = CharBuffer.allocate(bytes.length);
    return charsetOf(bytes).newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError()
        ? (text.flip() + ".").lines().count()
        : 0;
  }

  private static Charset charsetOf(byte[] bytes) {
    boolean wide = bytes.length > 1 && (bytes[0] & 0xfe) == 0xfe && (bytes[0] ^ bytes[1]) == 1;
    return wide ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
  }

  /** A text without the colour codes of a build log and the hard spaces of a web page. */
  public static String plain(String text) {
    String spaced = text.replace('\u00a0', ' ');
    return spaced.indexOf('\u001b') < 0 ? spaced : COLOUR.matcher(spaced).replaceAll("");
  }

  /** The next line without its end, or null after the last. */
  public @Nullable String next() throws IOException {
    return read() instanceof String text ? plain(text) : null;
  }

  private @Nullable String read() throws IOException {
    line.setLength(0);
    while (at < end || fill()) {
      if (afterReturn && buffer[at] == '\n') {
        at++;
      }
      afterReturn = false;
      int start = at;
      while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
        at++;
      }
      int length = Math.min(at - start, LONGEST_LINE - line.length());
      if (at < end) {
        afterReturn = buffer[at++] == '\r';
        return line.isEmpty()
            ? new String(buffer, start, length)
            : line.append(buffer, start, length).toString();
      }
      line.append(buffer, start, length);
    }
    isEnded &= line.isEmpty();
    return line.isEmpty() ? null : line.toString();
  }

  /** False once a last line without a line end was read. */
  public boolean isEnded() {
    return isEnded;
  }

  /** For a format whose only sign of being cut off is a last line without an end. */
  public void requireEnded() throws EOFException {
    if (!isEnded) {
      throw new EOFException();
    }
  }

  /** The groups of a text that matches a pattern as a whole, or null. */
  public static @Nullable MatchResult match(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    return matcher.matches() ? matcher : null;
  }

  private boolean fill() throws IOException {
    at = 0;
    end = Math.max(0, reader.read(buffer));
    return end > 0;
  }
}
