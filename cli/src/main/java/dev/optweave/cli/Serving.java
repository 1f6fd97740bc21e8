package dev.optweave.cli;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.core.InputException;
import dev.optweave.server.Rehearsal;
import dev.optweave.server.Server;
import dev.optweave.weave.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Serves the explorer, for the commands that open it. */
final class Serving {
  static final Set<Option> OPTIONS = Set.of(Option.NO_BROWSER, Option.PORT, Option.NOTES);
  private static final int HIGHEST_PORT = 0xffff;

  private Serving() {}

  /**
   * Serves until the process is ended.
   *
   * @param link the fragment of the address, or empty
   */
  static void serve(
      List<Path> paths,
      String link,
      @Nullable Path usualNotes,
      Arguments arguments,
      Terminal terminal) {
    int port = arguments.number(Option.PORT, HIGHEST_PORT, 0);
    Workspace workspace = Inputs.open(paths, arguments, usualNotes);
    try (Server server = new Server(workspace, page(), port, terminal::report)) {
      terminal.print(server.url() + link);
      terminal.flush();
      Thread.ofPlatform().daemon().start(() -> preload(workspace, terminal));
      terminal.say("the explorer is at the address above; Ctrl-C ends it");
      if (!arguments.has(Option.NO_BROWSER)) {
        new Browser(terminal, server.url() + link, server.port()).start();
      }
      server.awaitStop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  static Path page() {
    String folder = System.getProperty("optweave.web");
    if (folder == null || !Files.isDirectory(Path.of(folder))) {
      throw new InputException("the explorer's page is not built; start it through ./optweave");
    }
    return Path.of(folder);
  }

  private static void preload(Workspace workspace, Terminal terminal) {
    try {
      workspace.preload();
      Rehearsal.run(workspace);
      workspace.warnings().forEach(terminal::warn);
    } catch (RuntimeException | Error e) {
      terminal.report(e);
    }
  }
}
