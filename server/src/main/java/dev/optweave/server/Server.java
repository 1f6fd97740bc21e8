package dev.optweave.server;

import dev.optweave.core.InputException;
import dev.optweave.weave.Workspace;
import io.javalin.Javalin;
import io.javalin.config.JavalinConfig;
import io.javalin.http.staticfiles.Location;
import io.javalin.util.JavalinBindException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Serves one workspace, and the explorer's page, on loopback. */
public final class Server implements AutoCloseable {
  private static final String HOST = "127.0.0.1";
  private static final int MOST_THREADS = 48; // Login nodes limit threads and address space.
  private static final int MOST_REQUEST_BYTES = 16 << 20;

  private final Guard guard = new Guard();
  private final Javalin javalin;

  /**
   * Starts listening.
   *
   * @param page the folder of the built explorer, which holds no data and needs no token
   * @param port 0 for any that is free
   * @param ownFaults is told of failures that are not the user's
   */
  public Server(Workspace workspace, Path page, int port, Consumer<Throwable> ownFaults) {
    Routes routes = new Routes(workspace, guard, ownFaults);
    javalin = Javalin.create(config -> configure(config, routes, page));
    try {
      javalin.start(HOST, port);
    } catch (JavalinBindException e) {
      throw new InputException(
          "port %d is %s; choose another with --port, or leave that out to get a free one"
              .formatted(port, port < 1024 ? "reserved or taken" : "taken"),
          e);
    }
  }

  private static void configure(JavalinConfig config, Routes routes, Path page) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.jetty.threadPool = new QueuedThreadPool(MOST_THREADS, 4);
    config.http.maxRequestSize = MOST_REQUEST_BYTES;
    config.http.prefer405over404 = true;
    config.staticFiles.add(
        files -> {
          files.directory = page.toString();
          files.location = Location.EXTERNAL;
          files.headers = Map.of("Cache-Control", "no-cache");
        });
    routes.addTo(config.routes);
  }

  public int port() {
    return javalin.port();
  }

  /** Where the explorer is. Whoever has this address can read all that is loaded. */
  public String url() {
    return "http://" + HOST + ":" + port() + "/?token=" + guard.token();
  }

  public void awaitStop() throws InterruptedException {
    javalin.jettyServer().server().join();
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
