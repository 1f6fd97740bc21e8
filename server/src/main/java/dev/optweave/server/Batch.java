package dev.optweave.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.server.wire.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Answers all that one click asks in one exchange, since each request costs a browser several
 * milliseconds. A question is a line of a name, a blank and JSON. A reply is a line of JSON, which
 * is sent as soon as it is ready, so that a slow one holds up no other.
 */
final class Batch {
  /** The body is the answer, or with another status than 200 the error. */
  record Reply(int status, Object body) {}

  private record Line(int index, int status, Object body) {}

  /** A page asks a few dozen. Each costs a task, however short its line. */
  static final int MOST_QUESTIONS = 1000;

  private Batch() {}

  static void answer(
      String questions, BiFunction<String, byte[], Reply> ask, Executor workers, OutputStream out) {
    List<String> lines = questions.lines().toList();
    CompletableFuture.allOf(
            IntStream.range(0, lines.size())
                .mapToObj(
                    i ->
                        CompletableFuture.runAsync(
                            () -> send(i, reply(lines.get(i), ask), out), workers))
                .toArray(CompletableFuture<?>[]::new))
        .join();
  }

  private static Reply reply(String question, BiFunction<String, byte[], Reply> ask) {
    String[] parts = question.split(" ", 2);
    return ask.apply(parts[0], (parts.length > 1 ? parts[1] : "").getBytes(UTF_8));
  }

  private static void send(int index, Reply reply, OutputStream out) {
    byte[] json = Json.bytes(new Line(index, reply.status, reply.body));
    synchronized (out) {
      try {
        out.write(json);
        out.write('\n');
        out.flush();
      } catch (IOException _) {
        // The page has moved on to another selection.
      }
    }
  }
}
