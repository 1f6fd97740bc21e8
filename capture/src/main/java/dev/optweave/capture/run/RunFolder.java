package dev.optweave.capture.run;

import dev.optweave.capture.build.Scratch;
import dev.optweave.core.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** Makes and clears run folders. It removes nothing that a recording did not write. */
public final class RunFolder {
  public static final String WRAPPER = "wrap";
  public static final String TOOLS = "tools";
  private static final String RECORDED =
      String.join(
          "|", "repeat-[0-9]+", "simulation", KeptFiles.FOLDER, WRAPPER, TOOLS, Manifest.FILE);

  private RunFolder() {}

  /**
   * Starts a run in a folder that is new or empty.
   *
   * @param overwrites whether it may also hold an earlier run
   */
  public static Run create(Path folder, List<String> command, Path directory, boolean overwrites) {
    if (Run.isRun(folder)) {
      if (!overwrites) {
        throw new InputException(
            folder + ": holds a run already; choose another folder, or add --overwrite");
      }
      clear(folder);
    } else if (Files.exists(folder)
        && !(Files.isDirectory(folder) && Repeat.names(folder).isEmpty())) {
      throw new InputException(
          folder + ": exists and is not a run, so it is left alone; choose a new folder");
    }
    try {
      // Of two recordings that start together, such as the ranks of one job, one fails here.
      Files.createFile(Files.createDirectories(folder).resolve(Manifest.FILE));
    } catch (IOException e) {
      throw new InputException(
          folder
              + ": can't start a run there; choose a writable folder that no other recording uses",
          e);
    }
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    return new Run(
            folder,
            Run.State.RECORDING,
            command,
            directory.toString(),
            now,
            List.of(),
            Sampling.UNKNOWN,
            List.of(),
            null,
            List.of(),
            Map.of())
        .save();
  }

  /** Removes the run, and leaves the folder. */
  public static void clear(Path folder) {
    remove(folder, RECORDED);
  }

  /** Ends a run. What ran on the nodes is removed, so that nothing can add to it. */
  public static Run finish(Run run) {
    Run finished = run.withState(Run.State.FINISHED).save();
    remove(run.folder(), WRAPPER + "|" + TOOLS);
    return finished;
  }

  private static void remove(Path folder, String names) {
    Repeat.names(folder).stream()
        .filter(name -> name.matches(names))
        .forEach(name -> new Scratch(folder.resolve(name)).close());
  }
}
