package dev.optweave.capture.record;

import dev.optweave.capture.run.Repeat;
import dev.optweave.capture.run.Run;
import dev.optweave.capture.run.RunFolder;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Records a command into a run folder. Until it is closed, a signal to this process ends the
 * command and leaves time to finish the run.
 */
public final class Recorder implements AutoCloseable {
  /** The run so far, and the status of the last repeat. */
  public record Result(Run run, int status) {}

  /** Ctrl-C has reached the command too, and it may want to save its work. */
  private static final Duration TIME_TO_REACT = Duration.ofSeconds(3);

  private static final long SECONDS_TO_FINISH = 60;
  private static final Path STANDARD_INPUT = Path.of("/proc/self/fd/0");

  private final Plan plan;
  private final ProcessBuilder builder;
  private final CommandLine command;
  private final Warnings warnings;
  private final Thread stopper = new Thread(this::stop);
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile @Nullable Process running;
  private volatile boolean isStopping;

  /**
   * Checks that the command can be recorded, and writes nothing yet.
   *
   * @param builder gives the command, its folder, its streams and its environment
   */
  public Recorder(Plan plan, ProcessBuilder builder, Warnings warnings) {
    this.plan = plan;
    this.builder = builder;
    this.warnings = warnings;
    Path directory = builder.directory() == null ? Path.of("") : builder.directory().toPath();
    command =
        new CommandLine(
            List.copyOf(builder.command()), directory.toAbsolutePath(), builder.environment());
    if (!command.words().isEmpty() && command.program(command.words().getFirst()).isEmpty()) {
      String first = command.words().getFirst();
      String hint = command.program("./" + first).isPresent() ? "; write ./" + first : "";
      throw new InputException(first + ": there is no such program, or it isn't executable" + hint);
    } else if (plan.simulates()) {
      Launcher.valgrind(builder.environment());
    }
    if (plan.tracing() instanceof Tracing tracing) {
      tracing.mpiCompilers().forEach(name -> MpiParts.find(name, command));
    }
    Runtime.getRuntime().addShutdownHook(stopper);
  }

  public CommandLine command() {
    return command;
  }

  /** Runs the repeats until one fails, and then the simulation. */
  public Result record(Run started, Consumer<String> progress) {
    Launcher launcher = new Launcher(started.folder(), plan, command, command.isParallel());
    if (command.startsWithLauncher() && !command.isParallel()) {
      warnings.add(
          "launchers",
          "found no program in the command of %s, so only this host is recorded; see --prepare"
              .formatted(command.words().getFirst()));
    }
    try {
      Run run = started;
      int status = 0;
      for (int number = 1; number <= plan.repeats() && status == 0 && !isStopping; number++) {
        status = execute(run, number, launcher.program(), launcher.sampling());
        run = gathered(run, number, status);
      }
      if (plan.simulates() && status == 0 && !isStopping) {
        progress.accept("running it again under callgrind, which is some 50 times slower");
        run = simulate(run, launcher);
      }
      return new Result(run, status);
    } catch (IOException e) {
      throw cantWrite(started, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while recording", e);
    }
  }

  /** Writes the wrapper that a job puts before its program, and returns its path. */
  public Path prepare(Run run) {
    Launcher launcher = new Launcher(run.folder(), plan, command, true);
    try {
      String folder = quoted("folder=" + run.folder().toAbsolutePath() + "/");
      String script =
          """
          #!/bin/sh
          # Records the command that follows into this run. Put it between srun or mpiexec and the
          # program. Each OPTWEAVE_REPEAT, a number from 1, is kept apart.
          exec %s %s%s %s "$@"
          """
              .formatted(
                  quoted(launcher.program().toString()),
                  folder,
                  plan.simulates() ? "simulation" : "\"repeat-${OPTWEAVE_REPEAT:-1}\"",
                  (plan.simulates() ? launcher.simulating() : launcher.sampling())
                      .stream().map(Recorder::quoted).collect(Collectors.joining(" ")));
      Path wrapper = Files.writeString(run.folder().resolve(RunFolder.WRAPPER), script);
      if (!wrapper.toFile().setExecutable(true, false)) {
        throw new IOException("its files can't be made executable");
      }
      run.withState(Run.State.PREPARED).save();
      return wrapper;
    } catch (IOException e) {
      throw cantWrite(run, e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while preparing", e);
    }
  }

  @Override
  public void close() {
    closed.countDown();
    try {
      Runtime.getRuntime().removeShutdownHook(stopper);
    } catch (IllegalStateException _) {
      // A signal is ending us.
    }
  }

  private int execute(Run run, int number, Path launcher, List<String> settings)
      throws IOException, InterruptedException {
    Path folder = Files.createDirectories(Repeat.folder(run.folder().toAbsolutePath(), number));
    List<String> wrapper = new ArrayList<>(List.of(launcher.toString(), "folder=" + folder));
    wrapper.addAll(settings);
    // Each pass reads a file from its start. What comes through a pipe is used up by the first.
    if (number != 1
        && builder.redirectInput().equals(Redirect.INHERIT)
        && Files.isRegularFile(STANDARD_INPUT)) {
      builder.redirectInput(STANDARD_INPUT.toFile());
    }
    Process process =
        builder
            .command(command.wrapped(wrapper).stream().map(Recorder::reachable).toList())
            .start();
    running = process;
    if (!command.isParallel()) {
      new RankWatch(folder).untilEndOf(process);
    }
    return process.waitFor();
  }

  /** Java hands on no descriptor beyond the standard three, such as that of a shell's <(...). */
  private static String reachable(String word) {
    return word.replaceFirst(
        "(^|=)/dev/fd/([3-9]|[1-9][0-9]+)$", "$1/proc/" + ProcessHandle.current().pid() + "/fd/$2");
  }

  /** An MPI launcher has the last word on the status. */
  private Run gathered(Run run, int number, int status) {
    Run now = Run.open(run.folder(), warnings);
    return now.withRepeats(
            now.repeats().stream()
                .map(it -> it.number() == number ? it.withStatus(status) : it)
                .toList())
        .save();
  }

  /** The user has seen the command's output once. */
  private Run simulate(Run run, Launcher launcher) throws IOException, InterruptedException {
    Path log =
        Files.createDirectories(Repeat.folder(run.folder(), Repeat.SIMULATION))
            .resolve("output.log");
    builder.redirectErrorStream(true).redirectOutput(log.toFile());
    int status = execute(run, Repeat.SIMULATION, launcher.program(), launcher.simulating());
    if (status != 0) {
      warnings.add(
          "simulations",
          "the simulation ended with status %d (valgrind can't run AVX-512 code); see the logs in %s"
              .formatted(status, log.getParent()));
    }
    return Run.open(run.folder(), warnings).save();
  }

  private void stop() {
    isStopping = true;
    try {
      if (running instanceof Process process && !process.waitFor(TIME_TO_REACT)) {
        process.destroy();
      }
      boolean _ = closed.await(SECONDS_TO_FINISH, TimeUnit.SECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private static InputException cantWrite(Run run, IOException e) {
    return new InputException(
        "%s: can't record there (%s)".formatted(run.folder(), e.getMessage()), e);
  }

  private static String quoted(String word) {
    return word.matches("[\\w./+=,:@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
