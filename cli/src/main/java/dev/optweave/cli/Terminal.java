package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.cli.text.Text;
import dev.optweave.server.wire.Failure;
import dev.optweave.server.wire.JsonText;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;

/** What a command reads and writes: the standard streams and the environment. */
final class Terminal {
  /** Standard output took no more: its reader has gone, or its disk is full. */
  static final class Closed extends RuntimeException {
    private Closed(IOException cause) {
      super(cause.getMessage(), cause);
    }

    boolean isBrokenPipe() {
      return String.valueOf(getMessage()).contains("Broken pipe");
    }
  }

  private interface Writing {
    void run() throws IOException;
  }

  private final InputStream in;
  private final OutputStream out;
  private final PrintStream err;
  private final Map<String, String> environment;
  private boolean stackTraces;

  Terminal(InputStream in, OutputStream out, OutputStream err, Map<String, String> environment) {
    this(
        in, new BufferedOutputStream(out, 1 << 16), new PrintStream(err, true, UTF_8), environment);
  }

  private Terminal(
      InputStream in, BufferedOutputStream out, PrintStream err, Map<String, String> environment) {
    this.in = in;
    this.out = out;
    this.err = err;
    this.environment = environment;
  }

  /** The same streams. */
  Terminal with(Map<String, String> otherEnvironment) {
    return new Terminal(in, out, err, otherEnvironment);
  }

  InputStream in() {
    return in;
  }

  Map<String, String> environment() {
    return environment;
  }

  /** The launcher sets COLUMNS when the output is a terminal. A pipe has no width. */
  int width() {
    String columns = environment.getOrDefault("COLUMNS", "");
    return columns.matches("[1-9][0-9]{0,4}") ? Integer.parseInt(columns) : Integer.MAX_VALUE;
  }

  /** Prints a line whose parts from the user's files have been escaped. */
  void print(String line) {
    write(() -> out.write((line + '\n').getBytes(UTF_8)));
  }

  /** Prints a file as it is. */
  void printBytes(byte[] bytes) {
    write(() -> out.write(bytes));
  }

  void printJson(Object document) {
    write(() -> JsonText.write(document, out));
    print("");
  }

  void flush() {
    write(out::flush);
  }

  /** Writes one line to standard error. */
  void say(String message) {
    err.println("optweave: " + Text.escape(message));
  }

  void warn(String warning) {
    say("warning: " + warning);
  }

  void showStackTraces(boolean shown) {
    stackTraces = shown;
  }

  /** Tells the user what went wrong. */
  void report(Throwable thrown) {
    say(Failure.of(thrown).message());
    if (stackTraces) {
      thrown.printStackTrace(err);
    }
  }

  private static void write(Writing writing) {
    try {
      writing.run();
    } catch (IOException e) {
      throw new Closed(e);
    }
  }
}
