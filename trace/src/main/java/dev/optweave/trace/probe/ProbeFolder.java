package dev.optweave.trace.probe;

import dev.optweave.core.FormatException;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Warnings;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.Workers;
import dev.optweave.trace.probe.ProcessFile.Strand;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The files that the probe wrote during one execution of a command. */
public final class ProbeFolder {
  /**
   * What the tables tell, without the events.
   *
   * @param calls listed or not, other than phases
   * @param throttled how many functions and other regions were
   * @param files those that hold the functions and the call sites
   */
  public record Contents(int threads, long calls, int throttled, List<LoadedFile> files) {}

  /** One of the two is null. */
  private record Opened(@Nullable ProcessFile file, @Nullable String fault)
      implements Serializable {}

  private final Path folder;
  private final Workers workers;
  private final Warnings warnings = new Warnings();
  private final List<TracedProcess> processes;

  public ProbeFolder(Path folder) {
    this(folder, Workers.THREADS);
  }

  public ProbeFolder(Path folder, Workers workers) {
    this.workers = workers;
    this.folder = folder;
    File[] found =
        folder.toFile().listFiles(file -> file.getName().endsWith(".events") && file.isFile());
    List<Path> paths =
        found == null ? List.of() : Arrays.stream(found).map(File::toPath).sorted().toList();
    List<ProcessFile> files = new ArrayList<>();
    for (Opened opened : workers.map(paths, ProbeFolder::open)) {
      if (opened.file != null) {
        files.add(opened.file);
      } else {
        warnings.add("files that can't be read", opened.fault + "; it is skipped");
      }
    }
    processes = TracedProcess.of(files);
    processes.forEach(this::check);
    checkRanks();
  }

  /**
   * A reader on the run's clock.
   *
   * @param originOfHost what a host's monotonic clock read at the run's time 0, or 0 if unknown
   */
  public TraceReader reader(ToLongFunction<String> originOfHost) {
    return new ProbeReader(processes, originOfHost, new Deaths(folder), warnings(), workers);
  }

  /** What was wrong with the recording as a whole, a line each. */
  public List<String> warnings() {
    return warnings.list();
  }

  public Contents contents() {
    Set<LoadedFile> files = new LinkedHashSet<>();
    List<Tables.Call> throttled = new ArrayList<>();
    int threads = 0;
    long calls = 0;
    for (TracedProcess process : processes) {
      for (Strand strand : process.file().strands()) {
        threads++;
        try (EventStream stream = new EventStream(process.file(), strand)) {
          stream.readTables();
          files.addAll(stream.tables.modules);
          for (Tables.Call call : stream.tables.calls) {
            calls += call.region().kind() == RegionKind.PHASE ? 0 : call.count();
            if (call.throttled() != 0) {
              throttled.add(call);
            }
          }
        } catch (IOException | FormatException _) {
          // Reading its lane reports this.
        }
      }
    }
    int regions = (int) throttled.stream().map(Tables.Call::region).distinct().count();
    return new Contents(threads, calls, regions, List.copyOf(files));
  }

  private static Opened open(Path path) {
    try {
      return new Opened(ProcessFile.open(path), null);
    } catch (FormatException e) {
      return new Opened(null, e.getMessage());
    } catch (IOException _) {
      return new Opened(null, path + ": can't be read");
    }
  }

  private void check(TracedProcess process) {
    Header header = process.header();
    if (process.file().damage() instanceof String damage) {
      warnings.add(
          "damaged files", damage + "; " + header.subject() + " is shown as far as it goes");
    }
    if (header.whyStopped() instanceof String why) {
      warnings.add(
          "processes whose tracing stopped",
          "%s: tracing of %s stopped early, as %s; later calls are only counted"
              .formatted(folder, header.subject(), why));
    }
    if (header.end() == 0 && process.replaced() == 0) {
      warnings.add(
          "processes that didn't exit",
          "%s: %s crashed, was killed, ran another program or still runs; it is shown up to then"
              .formatted(folder, header.subject()));
    }
    if (!header.unknownMpi().isEmpty()) {
      warnings.add(
          "unknown MPI libraries",
          header.unknownMpi()
              + ": the probe wasn't compiled for this MPI, so its calls have no messages;"
              + " name its compiler with record --mpicc");
    }
  }

  private void checkRanks() {
    List<Header> ranks =
        processes.stream().map(TracedProcess::header).filter(it -> it.rank() >= 0).toList();
    long found = ranks.stream().mapToInt(Header::rank).distinct().count();
    int expected = ranks.stream().mapToInt(Header::tracedRanks).max().orElse(0);
    if (found < expected) {
      warnings.add(
          "missing ranks",
          "%s: has the files of only %d of %d ranks".formatted(folder, found, expected));
    } else if (found == 0 && Files.exists(folder.resolve("launched"))) {
      warnings.add(
          "launches",
          folder
              + ": the probe saw no MPI call; the program may not use MPI, may have it linked"
              + " statically, or may have run on hosts or ranks that weren't traced");
    } else if (processes.isEmpty()) {
      warnings.add(
          "launches",
          folder
              + ": the probe saw no MPI call, thread or instrumented function; link the program"
              + " dynamically, and build it with optweave build --instrument");
    }
  }
}
