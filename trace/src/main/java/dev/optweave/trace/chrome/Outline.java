package dev.optweave.trace.chrome;

import dev.optweave.core.InputException;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.TraceSink;
import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a file says of its threads. A copy on another machine parses it again for their events. */
final class Outline implements Serializable {
  record Strand(String process, String thread, LaneRole role, boolean isAccelerator)
      implements Serializable {
    List<String> key() {
      return List.of(process, thread);
    }
  }

  final List<Strand> strands;
  final Map<List<String>, String> threadNames;
  final Map<String, Map<String, String>> processFacts;
  final Map<String, String> job;
  final List<String> warnings;
  final boolean isCutOff;
  final long firstNanos;

  private final Path path;
  private final transient @Nullable JsonFile parsed;
  private transient @Nullable SoftReference<JsonFile> parsedAgain;

  Outline(JsonFile file) {
    parsed = file;
    path = file.path;
    strands =
        file.tracks.values().stream()
            .map(it -> new Strand(it.process, it.thread, role(it), it.isAccelerator))
            .toList();
    threadNames = file.threadNames;
    processFacts = file.processFacts;
    job = file.job;
    warnings = file.warnings;
    isCutOff = file.isCutOff;
    firstNanos = file.vocabulary.firstNanos;
  }

  /** Gives a sink the events of a thread, with times that count from an origin. */
  void replay(Strand strand, long originNanos, TraceSink sink) {
    JsonFile file = parsed != null ? parsed : parseAgain();
    Track track = file.tracks.get(strand.key());
    if (track == null) {
      throw new InputException(path + ": has changed while it was read");
    }
    track.problems.forEach(sink::problem);
    new Replay(track, file.vocabulary, originNanos, sink).run();
  }

  private synchronized JsonFile parseAgain() {
    JsonFile file = parsedAgain == null ? null : parsedAgain.get();
    if (file == null) {
      file = new JsonFile(path, new Room(Runtime.getRuntime().availableProcessors()));
      parsedAgain = new SoftReference<>(file);
    }
    return file;
  }

  private static LaneRole role(Track track) {
    if (!track.hasWork) {
      return LaneRole.ANNOTATIONS;
    }
    return track.isAccelerator ? LaneRole.ACCELERATOR : LaneRole.WORKER;
  }
}
