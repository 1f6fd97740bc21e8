package dev.optweave.capture.build;

import dev.optweave.capture.store.StoreWriter;
import dev.optweave.core.InputException;
import dev.optweave.core.Programs;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** Runs a command with watch.c preloaded, and answers the compilers that it starts. */
public final class WrappedBuild {
  /** The command's exit status, and what was kept. */
  public record Result(int status, Tally tally) {}

  // A cached or remote compile would leave no records here.
  private static final Map<String, String> COMPILE_HERE =
      Map.of(
          "CCACHE_DISABLE", "1",
          "BUILDCACHE_DISABLE", "1",
          "DISTCC_HOSTS", "localhost",
          "ICECC", "no");
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(10);
  private static final int WAITING_COMPILERS = 1024;

  private final Tally tally = new Tally();
  private final Path scratch;
  private final CompilerCalls calls;

  private WrappedBuild(
      StoreWriter store, Path divert, boolean wantsIr, CompilerCalls.Hooks hooks, Path scratch) {
    this.scratch = scratch;
    this.calls = new CompilerCalls(store, divert, wantsIr, hooks, tally);
  }

  /**
   * The builder gives the command, its folder, its streams and its environment, which also says
   * where the store is.
   *
   * @param wantsIr whether to compile a second time where the transformed form takes that
   */
  public static Result run(ProcessBuilder command, boolean wantsIr) {
    return run(command, wantsIr, false);
  }

  /** The same, and the code may be instrumented for tracing. */
  public static Result run(ProcessBuilder command, boolean wantsIr, boolean instruments) {
    Map<String, String> environment = command.environment();
    Path temporary = temporaryFolder(environment);
    try (StoreWriter store = new StoreWriter(environment);
        Scratch scratch = Scratch.in(temporary)) {
      Preloads preloads = Preloads.prepare(environment, scratch.path());
      environment.putAll(COMPILE_HERE);
      environment.put(
          "LD_PRELOAD",
          Preloads.after(environment.getOrDefault("LD_PRELOAD", ""), preloads.watch()));
      // Else a sanitized program that the build runs refuses to start behind a preloaded library.
      environment.merge(
          "ASAN_OPTIONS", "verify_asan_link_order=0", (old, ours) -> ours + ":" + old);
      CompilerCalls.Hooks hooks =
          new CompilerCalls.Hooks(
              instruments, instruments ? Preloads.hooks(environment, scratch.path()) : null);
      WrappedBuild build =
          new WrappedBuild(store, preloads.divert(), wantsIr, hooks, scratch.path());
      return new Result(build.serve(command), build.tally);
    } catch (IOException e) {
      throw new InputException(
          "%s: can't watch the build from there (%s); set $TMPDIR to a writable folder"
              .formatted(temporary, e.getMessage()),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while building", e);
    }
  }

  // A socket's path has room for 107 bytes, and LD_PRELOAD can't hold blanks or colons.
  private static Path temporaryFolder(Map<String, String> environment) {
    String chosen = environment.getOrDefault("TMPDIR", "");
    boolean suits = chosen.matches("/[\\w./+-]{1,68}") && Files.isDirectory(Path.of(chosen));
    return Path.of(suits ? chosen : "/tmp");
  }

  private int serve(ProcessBuilder command) throws IOException, InterruptedException {
    Path socket = scratch.resolve("socket");
    command.environment().put("OPTWEAVE_BUILD_SOCKET", socket.toString());
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(socket), WAITING_COMPILERS);
      Thread.ofPlatform().daemon().start(() -> accept(server));
      Process process = start(command);
      Thread stopper = new Thread(() -> stop(process));
      Runtime.getRuntime().addShutdownHook(stopper);
      int status = process.waitFor();
      try {
        Runtime.getRuntime().removeShutdownHook(stopper);
      } catch (IllegalStateException _) {
        stopper.join(); // A signal ended the command, and is ending us.
      }
      return status;
    }
  }

  private static Process start(ProcessBuilder command) {
    String program = command.command().getFirst();
    try {
      return command.start();
    } catch (IOException e) {
      boolean isFound =
          Programs.find(command.command().subList(0, 1), command.environment()).isPresent();
      throw new InputException(
          program
              + (isFound
                  ? ": can't be started"
                  : ": there is no such program, or it isn't executable"),
          e);
    }
  }

  private void stop(Process process) {
    try (Scratch _ = new Scratch(scratch)) {
      process.destroy();
      process.waitFor(TIME_TO_STOP);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  // A virtual thread for each call: a wide build doesn't get a stack, or a processor, for each job.
  private void accept(ServerSocketChannel server) {
    try (server) {
      while (true) {
        SocketChannel channel = server.accept();
        Thread.startVirtualThread(() -> answer(channel));
      }
    } catch (ClosedChannelException _) {
      // The command has ended.
    } catch (IOException e) {
      tally.warnings().add("failures", "stopped watching the build: " + e.getMessage());
    }
  }

  // Whatever goes wrong here, the user's build goes on.
  private void answer(SocketChannel channel) {
    String call = "a compiler call";
    try (channel) {
      try {
        Driver driver = new Driver(channel);
        call = driver.words.getFirst() + " in " + driver.directory;
        calls.lead(driver, scratch);
      } catch (IOException | RuntimeException | InternalError e) {
        tally.warnings().add("calls that were not kept", call + ": not kept: " + e.getMessage());
      }
    } catch (IOException _) {
      // Closing failed, so the driver has gone already.
    }
  }
}
