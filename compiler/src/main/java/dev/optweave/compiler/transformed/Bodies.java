package dev.optweave.compiler.transformed;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * The text of each function, compressed on its own. A gzipped file can't be entered in the middle,
 * and a plain one may be rewritten by the next build, so offsets into them wouldn't do.
 */
final class Bodies {
  private static final int MOST_LINES = 200_000;
  private static final int MOST_CHARACTERS = 32 << 20;

  private final Map<String, byte[]> bySymbol = new HashMap<>();
  private final Map<String, Integer> linesLeftOutBySymbol = new HashMap<>();
  private final StringBuilder text = new StringBuilder();
  private int lines;
  private int linesLeftOut;

  void begin() {
    text.setLength(0);
    lines = 0;
    linesLeftOut = 0;
  }

  void add(String line) {
    if (lines < MOST_LINES && text.length() < MOST_CHARACTERS) {
      text.append(line).append('\n');
      lines++;
    } else {
      linesLeftOut++;
    }
  }

  void end(String symbol) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        OutputStream out = new DeflaterOutputStream(bytes, deflater)) {
      out.write(text.toString().getBytes(UTF_8));
    }
    bySymbol.put(symbol, bytes.toByteArray());
    linesLeftOutBySymbol.put(symbol, linesLeftOut);
    begin();
    text.trimToSize();
  }

  boolean has(String symbol) {
    return bySymbol.containsKey(symbol);
  }

  List<String> lines(String symbol) {
    byte[] body = bySymbol.get(symbol);
    if (body == null) {
      return List.of();
    }
    try (InputStream in = new InflaterInputStream(new ByteArrayInputStream(body))) {
      return new String(in.readAllBytes(), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  int linesLeftOut(String symbol) {
    return linesLeftOutBySymbol.getOrDefault(symbol, 0);
  }
}
