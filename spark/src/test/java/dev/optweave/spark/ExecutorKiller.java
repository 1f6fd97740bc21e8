package dev.optweave.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;

/**
 * Kills one executor in the middle of the first matching: after it has posted its messages' ends,
 * and before any task has fetched them. Executors meet in the folder that a property names.
 */
public final class ExecutorKiller implements SparkPlugin {
  static final String FOLDER = "optweave.test.folder";

  @Override
  public DriverPlugin driverPlugin() {
    return null;
  }

  @Override
  public ExecutorPlugin executorPlugin() {
    return new ExecutorPlugin() {
      @Override
      public void onTaskStart() {
        TaskContext task = TaskContext.get();
        if (TraceJob.MATCHING.equals(task.getLocalProperty("spark.job.description"))) {
          meet(Path.of(System.getProperty(FOLDER)), task.stageId());
        }
      }
    };
  }

  /**
   * The first task names its executor as the victim, and no later stage starts while that lives.
   */
  private static void meet(Path folder, int stage) {
    try {
      try {
        Files.createSymbolicLink(
            folder.resolve("victim"), Path.of(stage + " " + ProcessHandle.current().pid()));
      } catch (FileAlreadyExistsException _) {
        String[] victim =
            Files.readSymbolicLink(folder.resolve("victim")).toString().split(" ", -1);
        if (stage != Integer.parseInt(victim[0]) && !Files.exists(folder.resolve("killed"))) {
          ProcessHandle.of(Long.parseLong(victim[1])).ifPresent(ExecutorKiller::kill);
          Files.writeString(folder.resolve("killed"), victim[1]);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void kill(ProcessHandle executor) {
    if (executor.equals(ProcessHandle.current())) {
      Runtime.getRuntime().halt(137); // A handle can't signal its own process.
    }
    executor.destroyForcibly();
    executor.onExit().join();
  }
}
