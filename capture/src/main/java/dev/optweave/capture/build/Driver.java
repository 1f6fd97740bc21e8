package dev.optweave.capture.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A process of the build that waits in watch.c for orders. When the connection closes it exits as
 * its compile did, or, if none was ordered, goes on as it was called.
 */
final class Driver {
  /** With links followed, so that a link named gcc to ccache is not taken for gcc. */
  final Path executable;

  final Path directory;
  final String preloads;
  final String libraryPath;

  /** The first is the absolute path by which it was started: clang++ goes by that name. */
  final List<String> words = new ArrayList<>();

  private final InputStream in;
  private final OutputStream out;

  Driver(SocketChannel channel) throws IOException {
    in = new BufferedInputStream(Channels.newInputStream(channel));
    out = Channels.newOutputStream(channel);
    int count = Integer.parseInt(receive());
    executable = Path.of(receive());
    String program = receive();
    directory = Path.of(receive());
    preloads = receive();
    libraryPath = receive();
    for (int i = 5; i < count; i++) {
      words.add(receive());
    }
    words.set(0, directory.resolve(program).toString());
  }

  void set(String variable, String value) throws IOException {
    order(List.of("set", variable), List.of(value));
  }

  /** Runs the user's call with more flags, and says whether it succeeded. */
  boolean compile(List<String> additions) throws IOException {
    return order(List.of("compile"), additions);
  }

  /** Runs the same program with other words, and with its output in a file. */
  boolean runAside(List<String> otherWords, Path log) throws IOException {
    return order(List.of("aside", log.toString()), otherWords);
  }

  private boolean order(List<String> head, List<String> rest) throws IOException {
    StringBuilder list = new StringBuilder().append(head.size() + rest.size()).append('\0');
    head.forEach(word -> list.append(word).append('\0'));
    rest.forEach(word -> list.append(word).append('\0'));
    out.write(list.toString().getBytes(UTF_8));
    return receive().equals("0");
  }

  private String receive() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (int next = in.read(); next != 0; next = in.read()) {
      if (next < 0) {
        throw new EOFException("the compiler was stopped");
      }
      bytes.write(next);
    }
    return bytes.toString(UTF_8);
  }
}
