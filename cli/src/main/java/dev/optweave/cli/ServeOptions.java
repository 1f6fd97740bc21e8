package dev.optweave.cli;

import dev.optweave.core.InputException;
import dev.optweave.server.Server;
import dev.optweave.weave.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the commands that serve the explorer, and the serving. */
final class ServeOptions {
  @Option(names = "--no-browser", order = 10, description = "Only print the address.")
  boolean noBrowser;

  @Option(
      names = "--port",
      paramLabel = "N",
      order = 11,
      description = "Listen on port N of 127.0.0.1 (default: any that is free).")
  int port;

  @Option(
      names = "--notes",
      paramLabel = "FILE",
      order = 12,
      description = "Keep notes and renamings in FILE.")
  @Nullable Path notesFile;

  /** Serves until the process is ended. */
  void serve(Workspace workspace, Terminal terminal) {
    if (port < 0 || port > 0xffff) {
      throw new InputException("--port takes a number up to 65535, not " + port);
    }
    try (Server server = new Server(workspace, page(), port, terminal::report)) {
      terminal.print(server.url());
      terminal.flush();
      Thread.ofPlatform().daemon().start(() -> preload(workspace, terminal));
      terminal.say("the explorer is at the address above; Ctrl-C ends it");
      if (!noBrowser) {
        new Browser(terminal, server.url(), server.port()).start();
      }
      server.awaitStop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Path page() {
    String folder = System.getProperty("optweave.web");
    if (folder == null || !Files.isDirectory(Path.of(folder))) {
      throw new InputException("the explorer's page is not built; start it through ./optweave");
    }
    return Path.of(folder);
  }

  private static void preload(Workspace workspace, Terminal terminal) {
    try {
      workspace.preload();
      workspace.warnings().forEach(warning -> terminal.say("warning: " + warning));
    } catch (RuntimeException | Error e) {
      terminal.report(e);
    }
  }
}
