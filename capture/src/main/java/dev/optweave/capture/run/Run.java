package dev.optweave.capture.run;

import dev.optweave.core.LoadedFile;
import dev.optweave.core.Warnings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A run folder, as its manifest describes it. Nothing in it is ever run by reading it.
 *
 * @param command empty if a run was prepared without one
 * @param directory where the command was started
 * @param nodes the hosts that ran it, the earliest first
 * @param simulation the extra run under callgrind
 * @param binaries those that are kept, the command's own first
 * @param measured what was measured of the machine, by name
 */
public record Run(
    Path folder,
    State state,
    List<String> command,
    String directory,
    Instant time,
    List<Node> nodes,
    Sampling sampling,
    List<Repeat> repeats,
    @Nullable Repeat simulation,
    List<LoadedFile> binaries,
    Map<String, Double> measured) {

  public enum State {
    /** It is under way, or was killed. */
    RECORDING,
    /** Its wrapper may be used at any time. */
    PREPARED,
    FINISHED
  }

  static final String PEAK_BYTES = "peak-bytes";

  public static boolean isRun(Path path) {
    return Manifest.isIn(path);
  }

  /** Of a run that is not finished, this has what the nodes have written so far. */
  public static Run open(Path folder, Warnings warnings) {
    Run run = Manifest.read(folder);
    return run.state == State.FINISHED ? run : new Gathering(run, warnings).run();
  }

  /** Replaces the manifest. */
  public Run save() {
    Manifest.write(this);
    return this;
  }

  /** The processor that ran the command; of several nodes, the first one's. */
  public @Nullable Processor processor() {
    return nodes.isEmpty() ? null : nodes.getFirst().processor();
  }

  /** What CLOCK_MONOTONIC of a host read at the run's time 0. It is 0 for an unknown host. */
  public long originNanos(String host) {
    return nodes.stream()
        .filter(node -> node.host().equals(host))
        .mapToLong(Node::originNanos)
        .findFirst()
        .orElse(0);
  }

  /** What a reader of its samples should know of how they were taken, a sentence each. */
  public List<String> notices() {
    return sampling.notices(sampledBy(Sampler.TIMER) > 0, simulation != null);
  }

  /** Why it may hold less than a whole run of its command. */
  public List<String> doubts() {
    List<String> doubts = new ArrayList<>();
    if (state == State.RECORDING) {
      doubts.add("its recording was killed or is still under way; this is what it holds");
    } else if (state == State.PREPARED) {
      doubts.add(
          nodes.isEmpty()
              ? "no job has used its wrapper yet"
              : "once its job has ended, optweave record --finish keeps its binaries");
    }
    for (Repeat repeat : repeats) {
      String which = repeats.size() > 1 ? "repeat " + repeat.number() : "its command";
      if (repeat.status() instanceof Integer status && status != 0) {
        doubts.add(which + " ended with status " + status);
      } else if (repeat.status() == null && state == State.FINISHED) {
        doubts.add(which + " was killed, or had not ended; this is what it holds");
      }
    }
    if (sampledBy(Sampler.TIMER) > 0 && sampledBy(Sampler.PERF) > 0) {
      doubts.add(
          "perf sampled %d processes and the timer %d, so no event covers all; record with --sampler timer"
              .formatted(sampledBy(Sampler.PERF), sampledBy(Sampler.TIMER)));
    }
    return doubts;
  }

  /** How many tasks of all repeats. */
  public long sampledBy(Sampler sampler) {
    return repeats.stream()
        .flatMap(repeat -> repeat.tasks().stream())
        .filter(task -> task.sampler() == sampler)
        .count();
  }

  /** The most memory that one of its processes held, or 0 if that is unknown. */
  public long peakBytes() {
    return measured.getOrDefault(PEAK_BYTES, 0.0).longValue();
  }

  /** That of the first repeat that was traced. */
  public Optional<Path> traceFolder() {
    return repeats.stream().map(Repeat::traceFolder).filter(Files::isDirectory).findFirst();
  }

  /** The highest rank plus one, or 0 if there is none. */
  public int rankCount() {
    return repeats.stream()
            .flatMap(it -> it.tasks().stream())
            .mapToInt(Repeat.Task::rank)
            .max()
            .orElse(-1)
        + 1;
  }

  public KeptFiles kept() {
    return new KeptFiles(folder.resolve(KeptFiles.FOLDER));
  }

  public Run withState(State other) {
    return new Run(
        folder,
        other,
        command,
        directory,
        time,
        nodes,
        sampling,
        repeats,
        simulation,
        binaries,
        measured);
  }

  public Run withRepeats(List<Repeat> others) {
    return new Run(
        folder,
        state,
        command,
        directory,
        time,
        nodes,
        sampling,
        others,
        simulation,
        binaries,
        measured);
  }

  public Run withBinaries(List<LoadedFile> others) {
    return new Run(
        folder,
        state,
        command,
        directory,
        time,
        nodes,
        sampling,
        repeats,
        simulation,
        others,
        measured);
  }
}
