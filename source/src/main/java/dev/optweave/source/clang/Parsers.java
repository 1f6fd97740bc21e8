package dev.optweave.source.clang;

import dev.optweave.core.InputException;
import dev.optweave.core.Llvm;
import dev.optweave.source.commands.CompileCommand;
import dev.optweave.source.tree.UnitTree;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Parses units in a child process for each processor, and gives their trees in order. A unit that
 * crashes libclang, or takes too long, costs its process and nothing else.
 */
public final class Parsers implements AutoCloseable {
  /** The variable that holds the seconds that a unit may take. */
  static final String TIME_LIMIT = "OPTWEAVE_PARSE_SECONDS";

  public static final String PACKAGE = "libclang-dev";

  private static final Duration STANDARD_LIMIT = Duration.ofMinutes(5);

  private final List<CompileCommand> commands;
  private final Path project;
  private final Map<String, String> environment;
  private final Duration limit;

  private final List<CompletableFuture<UnitTree>> trees = new ArrayList<>();
  private final AtomicInteger started = new AtomicInteger();
  private final Set<Parser> running = ConcurrentHashMap.newKeySet();
  private int taken;

  /** What lies under the project's folder is not the system's. */
  public Parsers(List<CompileCommand> commands, Path project, Map<String, String> environment) {
    this.commands = commands;
    this.project = project;
    this.environment = environment;
    limit = limit(environment.getOrDefault(TIME_LIMIT, ""));
    int width = Math.min(commands.size(), Runtime.getRuntime().availableProcessors());
    commands.forEach(_ -> trees.add(new CompletableFuture<>()));
    for (int i = 0; i < width; i++) {
      Thread.ofPlatform().daemon().start(this::work);
    }
  }

  /** The files that may be libclang, the best first. */
  public static List<Path> libraries(Map<String, String> environment) {
    return new Llvm(environment).libraries("libclang");
  }

  /**
   * Waits for the next unit's tree.
   *
   * @throws MissingLibClang if there is none that works
   */
  public UnitTree next() {
    try {
      UnitTree tree = trees.get(taken).join();
      trees.set(taken++, new CompletableFuture<>());
      return tree;
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  @Override
  public void close() {
    started.set(commands.size());
    running.forEach(Parser::close);
  }

  private void work() {
    Parser parser = null;
    for (int i; (i = started.getAndIncrement()) < commands.size(); ) {
      CompileCommand command = commands.get(i);
      CompletableFuture<UnitTree> tree = trees.get(i);
      try {
        parser = parser == null ? start() : parser;
        tree.complete(parser.parse(command, limit));
      } catch (Parser.Failure e) {
        stop(parser);
        parser = null;
        tree.complete(UnitTree.withoutNodes(List.of(), command.source() + ": " + e.getMessage()));
      } catch (RuntimeException | Error e) {
        tree.completeExceptionally(e);
        break;
      }
    }
    stop(parser);
  }

  private void stop(@Nullable Parser parser) {
    if (parser != null) {
      parser.close();
      running.remove(parser);
    }
  }

  private Parser start() {
    String cause = "it was not found";
    for (Path library : libraries(environment)) {
      try {

        Parser parser = new Parser(library, project, environment);
        running.add(parser);
        return parser;
      } catch (Parser.Failure e) {
        cause = library + " is of no use, as " + e.getMessage();
      }
    }
    throw new MissingLibClang(
        "reading C and C++ needs libclang (package %s), and %s: %s"
            .formatted(PACKAGE, cause, new Llvm(environment).remedy(PACKAGE)));
  }

  private static Duration limit(String seconds) {
    if (seconds.isEmpty()) {
      return STANDARD_LIMIT;
    } else if (!seconds.matches("[1-9]\\d{0,8}")) {
      throw new InputException("$" + TIME_LIMIT + " takes a number of seconds, not " + seconds);
    }
    return Duration.ofSeconds(Long.parseLong(seconds));
  }
}
