package dev.optweave.capture.run;

import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a run's command.
 *
 * @param number from 1; 0 for the simulation
 * @param status as a shell gives it; null if its end wasn't seen
 * @param times null if its end wasn't seen
 */
public record Repeat(
    int number, Path folder, @Nullable Integer status, @Nullable Times times, List<Task> tasks) {
  public static final int SIMULATION = 0;

  /**
   * Without the time that the samplers and an MPI launcher take to start and stop.
   *
   * @param wallNanos from the first task's start to the last one's end
   * @param userNanos like the system time, summed over all tasks and the children they waited for
   */
  public record Times(long wallNanos, long userNanos, long systemNanos) {}

  /**
   * A process that was started for the command, such as one MPI rank.
   *
   * @param rank in MPI_COMM_WORLD, or -1
   * @param sampler what sampled it and its descendants
   */
  public record Task(String host, int pid, int rank, Sampler sampler) implements Serializable {
    String stem() {
      return host + "-" + pid;
    }
  }

  /** A file of samples, of a task or its descendants. */
  public record Samples(Task task, Path file) {}

  public static Path folder(Path run, int number) {
    return run.resolve(number == SIMULATION ? "simulation" : "repeat-" + number);
  }

  /** Where the probe writes. It exists only if the run was traced. */
  public Path traceFolder() {
    return folder.resolve("trace");
  }

  /** How many MPI ranks took part; 0 for a program that has none. */
  public int ranks() {
    return (int) tasks.stream().mapToInt(Task::rank).filter(rank -> rank >= 0).distinct().count();
  }

  public Repeat withStatus(int other) {
    return new Repeat(number, folder, other, times, tasks);
  }

  public List<Samples> samples() {
    Map<String, Task> byStem = new HashMap<>();
    tasks.forEach(task -> byStem.put(task.stem(), task));
    List<Samples> found = new ArrayList<>();
    for (String name : names(folder)) {
      String stem = name.replaceFirst("\\.(perf|[0-9]+(-[0-9]+)?\\.(timer|callgrind))$", "");
      if (!stem.equals(name) && byStem.get(stem) instanceof Task task) {
        found.add(new Samples(task, folder.resolve(name)));
      }
    }
    return found;
  }

  static List<String> names(Path folder) {
    File[] files = folder.toFile().listFiles();
    return files == null ? List.of() : Arrays.stream(files).map(File::getName).sorted().toList();
  }
}
