package dev.optweave.compiler.transformed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.compiler.remarks.CompilerFile;
import dev.optweave.core.InputException;
import dev.optweave.core.TextLines;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions of gcc's optimized dump or of a module of LLVM IR, by their linkage names. */
public final class TransformedFile {
  private static final String CUT_OFF = "cut off";

  /** With -details, gcc writes other things before the first function. */
  private static final int LINES_TO_RECOGNISE = 1000;

  private final Dialect dialect;
  private final Bodies bodies = new Bodies();
  private @Nullable String damage;

  private TransformedFile(Dialect dialect) {
    this.dialect = dialect;
  }

  /**
   * Streams through a file, which may be gzipped. The functions before any damage are kept.
   *
   * @throws InputException if the file can't be opened or is of neither form
   */
  public static TransformedFile read(Path path) {
    return CompilerFile.read(path, "function", bytes -> read(path, bytes));
  }

  private static TransformedFile read(Path path, InputStream bytes) throws IOException {
    TextLines lines = new TextLines(new InputStreamReader(bytes, UTF_8));
    for (int i = 0; i < LINES_TO_RECOGNISE && lines.next() instanceof String next; i++) {
      String line = next.replace("\uFEFF", "");
      if (Gimple.recognises(line)) {
        return new TransformedFile(new Gimple()).index(line, lines);
      } else if (LlvmIr.recognises(line)) {
        return new TransformedFile(new LlvmIr()).index(line, lines);
      }
    }
    throw new InputException(path + ": holds neither gcc's optimized GIMPLE nor LLVM IR as text");
  }

  public Form form() {
    return dialect.form();
  }

  /** What is wrong with the file, such as "cut off", if anything is. */
  public @Nullable String damage() {
    return damage;
  }

  public boolean has(String symbol) {
    return bodies.has(symbol);
  }

  /** A function's signature, labels and operations; nothing if the file doesn't have it. */
  public List<Statement> statements(String symbol) {
    return has(symbol) ? dialect.parse(bodies.lines(symbol)) : List.of();
  }

  /** The lines at the end of a huge function that were not kept. */
  public int linesLeftOut(String symbol) {
    return bodies.linesLeftOut(symbol);
  }

  private TransformedFile index(String first, TextLines lines) {
    String open = null;
    try {
      for (String line = first; line != null; line = lines.next()) {
        if (dialect.functionAt(line) instanceof String symbol) {
          damage = open == null ? damage : "damaged (a function has no end)";
          open = symbol;
          bodies.begin();
          bodies.add(line);
        } else if (open == null) {
          dialect.readOutside(line);
        } else if (line.equals("}")) {
          bodies.end(open);
          open = null;
        } else if (dialect.keeps(line)) {
          bodies.add(line);
        }
      }
      damage = open != null || !lines.isEnded() || dialect.awaitsMore() ? CUT_OFF : damage;
    } catch (EOFException _) {
      damage = CUT_OFF;
    } catch (IOException e) {
      damage = "damaged (" + e.getMessage() + ")";
    }
    return this;
  }
}
