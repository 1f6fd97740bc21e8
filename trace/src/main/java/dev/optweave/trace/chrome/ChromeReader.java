package dev.optweave.trace.chrome;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.optweave.core.Gzip;
import dev.optweave.core.Lane;
import dev.optweave.trace.Definitions;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.Problem;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.TraceSink;
import java.io.IOException;
import java.io.InputStream;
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
public final class ChromeReader implements TraceReader {
  private record Placed(JsonFile file, Track track, Lane lane) {}

  private static final int HEAD_BYTES = 1 << 16;
  private static final Pattern JSON_START = Pattern.compile("(\u00ef\u00bb\u00bf)?\\s*[\\[{]");
  private static final Pattern TRACE_FIELD = Pattern.compile("\"(traceEvents|ph)\"\\s*:");

  private final Vocabulary vocabulary = new Vocabulary();
  private final List<Placed> lanes = new ArrayList<>();
  private final Map<String, String> processNames = new HashMap<>();
  private final List<String> warnings = new ArrayList<>();
  private final Set<Integer> pids = new HashSet<>();
  private final Set<String> laneKeys = new HashSet<>();
  private final Set<Track> cutOff = new HashSet<>();

  public ChromeReader(List<Path> paths) {
    for (Path path : paths) {
      JsonFile file = new JsonFile(path, vocabulary);
      warnings.addAll(file.warnings);
      if (file.isCutOff) {
        cutOff.add(file.tracks.values().iterator().next());
      }
      Map<String, List<Track>> processes = new LinkedHashMap<>();
      for (Track track : file.tracks.values()) {
        processes.computeIfAbsent(track.process, _ -> new ArrayList<>()).add(track);
      }
      processes.forEach((process, tracks) -> place(file, process, tracks));
    }
    lanes.sort(
        Comparator.comparingLong((Placed it) -> Integer.toUnsignedLong(it.lane().rank()))
            .thenComparingInt(it -> it.lane().rank() < 0 ? it.lane().pid() : 0)
            .thenComparing(it -> role(it.track()))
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
    Track track = lanes.get(lane).track();
    sink.role(role(track));
    sink.problem(Problem.CUT_OFF, cutOff.contains(track) ? 1 : 0);
    track.problems.forEach(sink::problem);
    lanes.get(lane).file().job.forEach(sink::metadata);
    new Replay(track, vocabulary, sink).run();
  }

  private static LaneRole role(Track track) {
    if (!track.hasWork) {
      return LaneRole.ANNOTATIONS;
    }
    return track.isAccelerator ? LaneRole.ACCELERATOR : LaneRole.WORKER;
  }

  /** Ids may be words, and may repeat across files; such get numbers that are free. */
  private void place(JsonFile file, String process, List<Track> tracks) {
    Map<String, String> facts = file.processFacts.getOrDefault(process, Map.of());
    int rank = (int) number(facts.getOrDefault("rank", file.job.getOrDefault("rank", "")), -1);
    int pid = (int) number(process, Integer.MAX_VALUE - pids.size());
    while (!pids.add(pid)) {
      pid = Math.floorMod(pid + 1L, Integer.MAX_VALUE);
    }
    String name = facts.getOrDefault("name", number(process, -1) < 0 ? process : "");
    // A file of one rank has its devices as processes, which only their labels tell apart.
    String label = file.job.containsKey("rank") ? facts.getOrDefault("labels", "") : "";
    for (Track track : tracks) {
      long thread = number(track.thread, 0);
      String threadName =
          file.threadNames.getOrDefault(
              List.of(process, track.thread), number(track.thread, -1) < 0 ? track.thread : "");
      String whole = (track.isAccelerator ? label + " " + threadName : threadName).strip();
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
