package dev.optweave.capture.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.capture.run.Repeat.Task;
import dev.optweave.capture.run.Repeat.Times;
import dev.optweave.capture.store.Fields;
import dev.optweave.core.AtomicFile;
import dev.optweave.core.InputException;
import dev.optweave.core.LoadedFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The text of a run's manifest, which docs/record.md describes. */
final class Manifest {
  static final String FILE = "manifest";
  private static final String FORMAT = "optweave-run";
  private static final int VERSION = 1;
  private static final String UNKNOWN = "-";

  private Manifest() {}

  static boolean isIn(Path folder) {
    Path file = folder.resolve(FILE);
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(2 * FORMAT.length()), UTF_8).contains(FORMAT + " ");
    } catch (IOException _) {
      return false;
    }
  }

  static Run read(Path folder) {
    Path file = folder.resolve(FILE);
    try {
      Fields fields = Fields.read(file);
      int version = Integer.parseInt(fields.one(FORMAT).strip());
      if (version > VERSION) {
        throw new InputException(
            "%s: this run has format %d, and this release reads up to %d; upgrade Optweave"
                .formatted(folder, version, VERSION));
      }
      return parse(folder, fields);
    } catch (IOException | IllegalArgumentException | DateTimeParseException e) {
      String cause = e instanceof IOException ? e.getMessage() : "a value in it is malformed";
      throw new InputException(
          "%s: can't be read, as %s; copy the run again, or record it anew".formatted(file, cause),
          e);
    }
  }

  static void write(Run run) {
    Fields fields =
        new Fields()
            .add(FORMAT, VERSION)
            .add("state", word(run.state()))
            .add("time", run.time())
            .add("directory", run.directory())
            .addAll("argument", run.command())
            .add("counters", word(run.sampling().counters()))
            .addAll("problem", run.sampling().problems());
    addNodes(run.nodes(), fields);
    Stream.concat(run.repeats().stream(), Stream.ofNullable(run.simulation()))
        .forEach(repeat -> add(repeat, fields));
    run.binaries().forEach(file -> fields.add("binary", line(file.buildId(), file.path())));
    new TreeMap<>(run.measured())
        .forEach((name, value) -> fields.add("measured", line(name, value)));
    AtomicFile.write(run.folder().resolve(FILE), out -> out.write(fields.bytes()));
  }

  static <E extends Enum<E>> E constant(Class<E> type, String word) {
    return Enum.valueOf(type, word.strip().toUpperCase(Locale.ROOT));
  }

  private static void addNodes(List<Node> nodes, Fields fields) {
    List<Processor> kinds =
        nodes.stream().map(Node::processor).filter(Objects::nonNull).distinct().toList();
    for (Processor kind : kinds) {
      fields
          .add("cpu-model", kind.model())
          .add("cpu-vendor", kind.vendor())
          .add("cpu-family", kind.family())
          .add("cpu-model-number", kind.modelNumber())
          .add("cpu-flags", String.join(" ", kind.flags()))
          .add("cpu-cores", line(kind.cores(), kind.threads()))
          .add("cpu-caches", line(kind.cacheBytes().toArray()));
    }
    for (Node node : nodes) {
      Integer kind = node.processor() == null ? null : kinds.indexOf(node.processor());
      fields.add("node", line(node.host(), node.originNanos(), kind));
    }
  }

  private static void add(Repeat repeat, Fields fields) {
    String times =
        repeat.times() instanceof Times known
            ? line(known.wallNanos(), known.userNanos(), known.systemNanos())
            : line(UNKNOWN, UNKNOWN, UNKNOWN);
    fields.add("repeat", line(repeat.number(), repeat.status(), times));
    for (Task task : repeat.tasks()) {
      fields.add(
          "lane",
          line(repeat.number(), task.host(), task.pid(), task.rank(), word(task.sampler())));
    }
  }

  private static Run parse(Path folder, Fields fields) throws IOException {
    List<Repeat> repeats = repeats(folder, fields);
    List<LoadedFile> binaries = new ArrayList<>();
    for (String[] row : rows(fields, "binary", 2)) {
      binaries.add(new LoadedFile(row[1], row[0].equals(UNKNOWN) ? null : row[0]));
    }
    Map<String, Double> measured = new TreeMap<>();
    rows(fields, "measured", 2).forEach(row -> measured.put(row[0], Double.valueOf(row[1])));
    return new Run(
        folder,
        constant(Run.State.class, fields.one("state")),
        fields.all("argument"),
        fields.one("directory"),
        Instant.parse(fields.one("time").strip()),
        nodes(fields),
        new Sampling(
            constant(Sampling.Counters.class, fields.one("counters")), fields.all("problem")),
        repeats.stream().filter(repeat -> repeat.number() != Repeat.SIMULATION).toList(),
        repeats.stream().filter(it -> it.number() == Repeat.SIMULATION).findFirst().orElse(null),
        binaries,
        measured);
  }

  private static List<Node> nodes(Fields fields) throws IOException {
    Map<String, Processor> kinds = new HashMap<>();
    List<String[]> cores = rows(fields, "cpu-cores", 2);
    for (int i = 0; i < cores.size(); i++) {
      kinds.put(
          Integer.toString(i),
          new Processor(
              nth(fields, "cpu-model", i),
              nth(fields, "cpu-vendor", i),
              nth(fields, "cpu-family", i),
              nth(fields, "cpu-model-number", i),
              Processor.words(nth(fields, "cpu-flags", i)),
              Integer.parseInt(cores.get(i)[0]),
              Integer.parseInt(cores.get(i)[1]),
              Processor.words(nth(fields, "cpu-caches", i)).stream().map(Long::valueOf).toList()));
    }
    return rows(fields, "node", 3).stream()
        .map(row -> new Node(row[0], Long.parseLong(row[1]), kinds.get(row[2])))
        .toList();
  }

  private static List<Repeat> repeats(Path folder, Fields fields) throws IOException {
    Map<String, List<Task>> tasks = new HashMap<>();
    for (String[] row : rows(fields, "lane", 5)) {
      Sampler sampler = constant(Sampler.class, row[4]);
      tasks
          .computeIfAbsent(row[0], _ -> new ArrayList<>())
          .add(new Task(row[1], Integer.parseInt(row[2]), Integer.parseInt(row[3]), sampler));
    }
    List<Repeat> repeats = new ArrayList<>();
    for (String[] row : rows(fields, "repeat", 5)) {
      int number = Integer.parseInt(row[0]);
      repeats.add(
          new Repeat(
              number,
              Repeat.folder(folder, number),
              row[1].equals(UNKNOWN) ? null : Integer.valueOf(row[1]),
              row[2].equals(UNKNOWN)
                  ? null
                  : new Times(
                      Long.parseLong(row[2]), Long.parseLong(row[3]), Long.parseLong(row[4])),
              tasks.getOrDefault(row[0], List.of())));
    }
    return repeats;
  }

  private static String nth(Fields fields, String name, int index) {
    List<String> all = fields.all(name);
    return index < all.size() ? all.get(index) : "";
  }

  /** Only the last column may hold blanks. */
  private static List<String[]> rows(Fields fields, String name, int columns) throws IOException {
    List<String[]> rows = fields.all(name).stream().map(line -> line.split(" ", columns)).toList();
    if (rows.stream().anyMatch(row -> row.length < columns)) {
      throw new IOException("a line for a " + name + " is too short");
    }
    return rows;
  }

  private static String line(@Nullable Object... columns) {
    return Stream.of(columns)
        .map(column -> Objects.toString(column, UNKNOWN))
        .collect(Collectors.joining(" "));
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
