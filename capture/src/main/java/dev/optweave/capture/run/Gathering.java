package dev.optweave.capture.run;

import dev.optweave.capture.run.Repeat.Task;
import dev.optweave.capture.run.Repeat.Times;
import dev.optweave.capture.run.Sampling.Counters;
import dev.optweave.capture.store.Fields;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Adds to a run the repeats that its manifest lacks, from what the launcher wrote on each node. */
final class Gathering {
  /** The two clocks of a host, read together. */
  private record Start(long monotonic, long epoch) {}

  private record End(int status, long released, long ended, long user, long system) {}

  /** A rank that was only seen running, below a script, has no start and no end. */
  private record Report(Task task, @Nullable Start start, @Nullable End end) {}

  /** The lowest precise_ip that asks for no skid (perf_event_open(2)). */
  private static final int NO_SKID = 2;

  private static final String DAMAGED = "damaged files of a run";

  private final Run run;
  private final Warnings warnings;
  private final Map<String, Node> nodes = new LinkedHashMap<>();
  private final Set<String> problems;
  private final Map<String, Double> measured;
  private Counters counters;
  private @Nullable Long originEpoch;

  Gathering(Run run, Warnings warnings) {
    this.run = run;
    this.warnings = warnings;
    run.nodes().forEach(node -> nodes.put(node.host(), node));
    problems = new LinkedHashSet<>(run.sampling().problems());
    measured = new TreeMap<>(run.measured());
    counters = run.sampling().counters();
  }

  Run run() {
    Map<Integer, Repeat> repeats = new TreeMap<>();
    run.repeats().forEach(repeat -> repeats.put(repeat.number(), repeat));
    Repeat.names(run.folder()).stream()
        .filter(name -> name.matches("repeat-[1-9][0-9]{0,5}"))
        .map(name -> Integer.valueOf(name.substring("repeat-".length())))
        .sorted()
        .forEach(number -> repeats.computeIfAbsent(number, this::repeat));
    Repeat simulation = run.simulation() != null ? run.simulation() : repeat(Repeat.SIMULATION);
    return new Run(
        run.folder(),
        run.state(),
        run.command(),
        run.directory(),
        run.time(),
        List.copyOf(nodes.values()),
        new Sampling(counters, List.copyOf(problems)),
        List.copyOf(repeats.values()),
        simulation,
        run.binaries(),
        measured);
  }

  private @Nullable Repeat repeat(int number) {
    Path folder = Repeat.folder(run.folder(), number);
    List<Report> reports = new ArrayList<>();
    for (String name : Repeat.names(folder)) {
      try {
        if (name.endsWith(".process")) {
          reports.add(report(Fields.read(folder.resolve(name)), number));
        } else if (name.endsWith(".ceilings")) {
          addCeilings(folder.resolve(name));
        }
      } catch (IOException | IllegalArgumentException e) {
        warnings.add(
            DAMAGED, folder.resolve(name) + ": skipped with its samples (" + e.getMessage() + ")");
      }
    }
    List<Report> started = reports.stream().filter(report -> report.start != null).toList();
    if (started.isEmpty()) {
      return null;
    }
    addNodes(started, folder);
    List<Task> tasks =
        reports.stream()
            .map(Report::task)
            .sorted(Comparator.comparingInt(Task::rank).thenComparingInt(Task::pid))
            .toList();
    List<End> ends = started.stream().map(Report::end).filter(Objects::nonNull).toList();
    if (ends.size() < started.size()) {
      return new Repeat(number, folder, null, null, tasks);
    }
    int status = ends.stream().mapToInt(End::status).filter(it -> it != 0).findFirst().orElse(0);
    return new Repeat(number, folder, status, times(started), tasks);
  }

  private void addCeilings(Path file) {
    try {
      for (String line : Fields.read(file).all("measured")) {
        int space = line.indexOf(' ') + 1;
        measured.putIfAbsent(
            line.substring(0, space).strip(), Double.valueOf(line.substring(space)));
      }
    } catch (IOException | NumberFormatException _) {
      warnings.add(DAMAGED, file + ": is damaged, so the run has no roofline");
    }
  }

  private Report report(Fields fields, int repeat) throws IOException {
    if (repeat != Repeat.SIMULATION && fields.optional("peak") != null) {
      measured.merge(Run.PEAK_BYTES, (double) number(fields, "peak"), Math::max);
    }
    Task task =
        new Task(
            fields.one("host"),
            Integer.parseInt(fields.one("pid")),
            Integer.parseInt(fields.one("rank")),
            Manifest.constant(Sampler.class, fields.one("sampler")));
    problems.addAll(fields.all("problem"));
    if (fields.optional("counters") != null) {
      Counters own =
          number(fields, "counters") == 0
              ? Counters.NONE
              : number(fields, "precision") < NO_SKID ? Counters.SKIDDING : Counters.PRECISE;
      counters = own.compareTo(counters) < 0 ? own : counters;
    }
    return new Report(
        task,
        fields.optional("start") == null
            ? null
            : new Start(number(fields, "start"), number(fields, "epoch")),
        fields.optional("status") == null
            ? null
            : new End(
                Integer.parseInt(fields.one("status")),
                number(fields, "released"),
                number(fields, "ended"),
                number(fields, "user"),
                number(fields, "system")));
  }

  /** Time 0 is the earliest start. The time of day carries it from one host to the others. */
  private void addNodes(List<Report> started, Path folder) {
    List<Report> inOrder =
        started.stream()
            .sorted(Comparator.comparingLong(it -> Objects.requireNonNull(it.start).epoch))
            .toList();
    for (Report report : inOrder) {
      Start start = Objects.requireNonNull(report.start);
      if (originEpoch == null && nodes.get(report.task.host()) instanceof Node known) {
        originEpoch = start.epoch - (start.monotonic - known.originNanos());
      }
    }
    for (Report report : inOrder) {
      Start start = Objects.requireNonNull(report.start);
      long zero = Objects.requireNonNullElse(originEpoch, start.epoch);
      originEpoch = zero;
      nodes.computeIfAbsent(
          report.task.host(),
          host -> new Node(host, start.monotonic - (start.epoch - zero), processor(folder, host)));
    }
  }

  private @Nullable Processor processor(Path folder, String host) {
    try {
      return Processor.read(folder.resolve(host + ".cpu"));
    } catch (IOException | IllegalArgumentException _) {
      warnings.add(DAMAGED, folder + ": the processor of " + host + " is not described");
      return null;
    }
  }

  private Times times(List<Report> ended) {
    long first = Long.MAX_VALUE;
    long last = Long.MIN_VALUE;
    long user = 0;
    long system = 0;
    for (Report report : ended) {
      End end = Objects.requireNonNull(report.end);
      long origin = Objects.requireNonNull(nodes.get(report.task.host())).originNanos();
      first = Math.min(first, end.released - origin);
      last = Math.max(last, end.ended - origin);
      user += end.user;
      system += end.system;
    }
    return new Times(last - first, user, system);
  }

  private static long number(Fields fields, String name) throws IOException {
    return Long.parseLong(fields.one(name));
  }
}
