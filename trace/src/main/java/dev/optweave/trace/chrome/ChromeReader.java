package dev.optweave.trace.chrome;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.optweave.core.Gzip;
import dev.optweave.core.Lane;
import dev.optweave.trace.Definitions;
import dev.optweave.trace.Problem;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.TraceSink;
import dev.optweave.trace.Workers;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A Chrome trace: one file, or one for each rank as PyTorch writes them. */
public final class ChromeReader implements TraceReader, Serializable {
  private record Placed(Outline file, Outline.Strand track, Lane lane) implements Serializable {}

  private static final int HEAD_BYTES = 1 << 16;
  private static final Pattern JSON_START = Pattern.compile("(\u00ef\u00bb\u00bf)?\\s*[\\[{]");
  private static final Pattern TRACE_FIELD = Pattern.compile("\"(traceEvents|ph)\"\\s*:");

  private final List<Placed> lanes = new ArrayList<>();
  private final Map<String, String> processNames = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final Set<Integer> pids = new HashSet<>();
  private final Set<String> laneKeys = new HashSet<>();
  private final long originNanos;

  public ChromeReader(List<Path> paths, Workers workers) {
    Room room = new Room(1);
    List<Outline> files = workers.map(paths, path -> new Outline(new JsonFile(path, room)));
    originNanos = files.stream().mapToLong(it -> it.firstNanos).min().orElse(0);
    for (Outline file : files) {
      warnings.addAll(file.warnings);
      Map<String, List<Outline.Strand>> processes = new LinkedHashMap<>();
      for (Outline.Strand track : file.strands) {
        processes.computeIfAbsent(track.process(), _ -> new ArrayList<>()).add(track);
      }
      processes.forEach((process, tracks) -> place(file, process, tracks));
    }
    lanes.sort(
        Comparator.comparingLong((Placed it) -> Integer.toUnsignedLong(it.lane().rank()))
            .thenComparingInt(it -> it.lane().rank() < 0 ? it.lane().pid() : 0)
            .thenComparing(it -> it.track().role())
            .thenComparing(it -> it.lane().thread() != it.lane().pid())
            .thenComparingLong(it -> it.lane().thread()));
  }

  /** Whether a file starts as JSON does. Reading it then says if it is no trace. */
  public static boolean isJson(Path path) {
    return JSON_START.matcher(head(path)).lookingAt();
  }

  /** Whether a file shows at its start that it is a trace. */
  public static boolean isTrace(Path path) {
    return isJson(path) && TRACE_FIELD.matcher(head(path)).find();
  }

  @Override
  public Definitions definitions() {
    return new Definitions(
        "Chrome JSON", "", lanes.stream().map(Placed::lane).toList(), processNames, warnings);
  }

  @Override
  public void read(int lane, TraceSink sink) {
    Outline file = lanes.get(lane).file();
    Outline.Strand track = lanes.get(lane).track();
    sink.role(track.role());
    sink.problem(Problem.CUT_OFF, file.isCutOff && track.equals(file.strands.getFirst()) ? 1 : 0);
    file.job.forEach(sink::metadata);
    file.replay(track, originNanos, sink);
  }

  /** Ids may be words, and may repeat across files; such get numbers that are free. */
  private void place(Outline file, String process, List<Outline.Strand> tracks) {
    Map<String, String> facts = file.processFacts.getOrDefault(process, Map.of());
    int rank = (int) number(facts.getOrDefault("rank", file.job.getOrDefault("rank", "")), -1);
    int pid = (int) number(process, Integer.MAX_VALUE - pids.size());
    while (!pids.add(pid)) {
      pid = Math.floorMod(pid + 1L, Integer.MAX_VALUE);
    }
    String name = facts.getOrDefault("name", number(process, -1) < 0 ? process : "");
    // A file of one rank has its devices as processes, which only their labels tell apart.
    String label = file.job.containsKey("rank") ? facts.getOrDefault("labels", "") : "";
    for (Outline.Strand track : tracks) {
      long thread = number(track.thread(), 0);
      String threadName =
          file.threadNames.getOrDefault(
              track.key(), number(track.thread(), -1) < 0 ? track.thread() : "");
      String whole = (track.isAccelerator() ? label + " " + threadName : threadName).strip();
      Lane lane;
      do {
        lane = new Lane(facts.getOrDefault("host", ""), rank, pid, thread++, whole);
      } while (!laneKeys.add(lane.key()));
      lanes.add(new Placed(file, track, lane));
      if (!name.isEmpty()) {
        processNames.putIfAbsent(lane.processKey(), name);
      }
    }
  }

  private static long number(String text, long otherwise) {
    return text.matches("\\d{1,18}") ? Long.parseLong(text) : otherwise;
  }

  private static String head(Path path) {
    if (!Files.isRegularFile(path)) {
      return "";
    }
    byte[] head = new byte[HEAD_BYTES];
    try (InputStream in = Gzip.open(path)) {
      return new String(head, 0, in.readNBytes(head, 0, head.length), ISO_8859_1);
    } catch (IOException _) {
      return new String(head, ISO_8859_1); // A gzip file that is cut off: what there was.
    }
  }
}
