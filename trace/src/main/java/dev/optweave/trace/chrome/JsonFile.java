package dev.optweave.trace.chrome;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.optweave.core.Fingerprint;
import dev.optweave.core.Gzip;
import dev.optweave.core.InputException;
import dev.optweave.trace.Counter;
import dev.optweave.trace.Problem;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.chrome.Track.Step;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The events of one file, dealt out to its threads as they stream in. */
final class JsonFile {
  private record OpenSpan(Track track, long start, int region) {}

  private static final int MOST_EVENTS_A_THREAD = 2_000_000_000;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(StreamReadFeature.USE_FAST_BIG_NUMBER_PARSER)
          .build();

  final Path path;
  final Map<List<String>, Track> tracks = new LinkedHashMap<>();
  final Map<List<String>, String> threadNames = new HashMap<>();

  /** By process: its name, labels, and in our own export its rank and host. */
  final Map<String, Map<String, String>> processFacts = new HashMap<>();

  /** What PyTorch says of the job, such as this file's rank. */
  final Map<String, String> job = new HashMap<>();

  final List<String> warnings = new ArrayList<>();
  boolean isCutOff;

  final Vocabulary vocabulary = new Vocabulary();

  private final Room room;
  private final Event event = new Event();
  private final Map<String, Deque<OpenSpan>> openSpans = new LinkedHashMap<>();
  private long events;
  private long undescribed;

  JsonFile(Path path, Room room) {
    this.path = path;
    this.room = room;
    try (InputStream bytes = Gzip.open(path);
        JsonParser in = JSON.createParser(bytes)) {
      readDocument(in);
    } catch (IOException e) {
      stoppedBy(e);
    }
    if (tracks.isEmpty()) {
      throw new InputException(path + ": is JSON, but holds no Chrome trace events");
    } else if (undescribed > 0) {
      warnings.add(
          "%s: the arguments of %d events aren't kept; raise --memory"
              .formatted(path, undescribed));
    }
    openSpans.values().stream().flatMap(Deque::stream).forEach(this::abandon);
  }

  private void stoppedBy(IOException e) {
    String message = String.valueOf(e.getMessage());
    String reason =
        switch (e) {
          case EOFException _ -> "is cut off";
          case JsonProcessingException _ when message.contains("end-of-input") -> "is cut off";
          case JsonProcessingException bad when bad.getLocation() != null ->
              "is not valid JSON at line %d, column %d"
                  .formatted(bad.getLocation().getLineNr(), bad.getLocation().getColumnNr());
          default -> "can't be read: " + message.lines().findFirst().orElse("");
        };
    if (tracks.isEmpty()) {
      throw new InputException(path + ": " + reason + ", before any trace event", e);
    }
    isCutOff = true;
    warnings.add("%s: %s, after %d events".formatted(path, reason, events));
  }

  private void readDocument(JsonParser in) throws IOException {
    if (in.nextToken() == JsonToken.START_ARRAY) {
      readEvents(in, true);
      return;
    }
    for (String field = in.nextFieldName(); field != null; field = in.nextFieldName()) {
      if (in.nextToken() == JsonToken.START_ARRAY && field.equals("traceEvents")) {
        readEvents(in, false);
      } else if (field.equals("distributedInfo")) {
        Event.readScalars(in, job);
      }
      in.skipChildren();
    }
  }

  private void readEvents(JsonParser in, boolean mayStayOpen) throws IOException {
    while (hasNext(in, mayStayOpen)) {
      if (in.currentToken() == JsonToken.START_OBJECT) {
        event.read(in);
        events++;
        take();
      }
      in.skipChildren();
    }
  }

  /** The format lets a bare array lack its closing bracket, so that a writer can just stop. */
  private static boolean hasNext(JsonParser in, boolean mayStayOpen) throws IOException {
    try {
      return in.nextToken() != JsonToken.END_ARRAY;
    } catch (JsonProcessingException e) {
      if (mayStayOpen && String.valueOf(e.getMessage()).contains("end-of-input")) {
        return false;
      }
      throw e;
    }
  }

  private void take() {
    if (event.phase.equals("M")) {
      takeMetadata();
      return;
    } else if (event.phase.isEmpty() && event.nanos == Event.NO_TIME) {
      return; // Some writers end with an empty object, to avoid a trailing comma.
    }
    Track track =
        tracks.computeIfAbsent(
            List.of(event.process, event.thread),
            _ -> new Track(event.process, event.thread, room.scratch()));
    if (track.size() > MOST_EVENTS_A_THREAD) {
      throw new InputException(path + ": has more than 2 billion events in one thread");
    }
    if (event.nanos == Event.NO_TIME) {
      track.count(Problem.MALFORMED_EVENT);
      if (event.phase.equals("B") || event.phase.equals("X")) {
        track.untimedCalls.add(vocabulary.region(event));
      }
      return;
    }
    switch (event.phase) {
      case "B" -> takeCall(track, Step.BEGIN, Track.UNENDED);
      case "X" -> takeCall(track, Step.COMPLETE, end());
      case "E" -> add(track, Step.END, event.name.isEmpty() ? -1 : vocabulary.region(event), 0);
      case "i", "I", "R", "n", "T", "p" -> add(track, Step.INSTANT, vocabulary.region(event), 0);
      case "C" -> takeValues(track);
      case "b", "S" -> beginSpan(track);
      case "e", "F" -> endSpan(track);
      case "s", "t", "f" -> takeFlow(track);
      default -> track.count(Problem.UNKNOWN_EVENT);
    }
  }

  private int add(Track track, Step step, int subject, long value) {
    vocabulary.firstNanos = Math.min(vocabulary.firstNanos, event.nanos);
    vocabulary.lastNanos = Math.max(vocabulary.lastNanos, event.nanos);
    return track.add(step, event.nanos, subject, value);
  }

  /** Chrome gives -1 as the duration of a call that had not ended. */
  private long end() {
    if (event.durationNanos == Event.NO_TIME) {
      return event.nanos;
    }
    return event.durationNanos < 0 ? Track.UNENDED : event.nanos + event.durationNanos;
  }

  private void takeMetadata() {
    Map<String, String> facts = processFacts.computeIfAbsent(event.process, _ -> new HashMap<>());
    switch (event.name) {
      case "process_name", "process_labels" -> facts.putAll(event.arguments);
      case "thread_name" ->
          threadNames.put(
              List.of(event.process, event.thread), event.arguments.getOrDefault("name", ""));
      default -> {}
    }
  }

  private void takeCall(Track track, Step step, long end) {
    int row = add(track, step, vocabulary.region(event), end);
    track.hasWork |= !event.category.equals("Trace"); // PyTorch's span of the whole recording.
    track.isAccelerator |= Vocabulary.isDeviceWork(event);
    if (!event.arguments.isEmpty()) {
      if (room.details.get() > 0) {
        String details = event.details();
        room.details.addAndGet(-details.length() - 100L); // With what the heap adds to each.
        track.details.put(row, details);
      } else {
        undescribed++;
      }
    }
    if (event.flowId != null) {
      addFlow(track, event.flowId, event.flowIn ? Step.FLOW_IN : null, event.flowOut);
    }
  }

  private void takeFlow(Track track) {
    Step arrival =
        switch (event.phase) {
          case "s" -> null;
          case "f" -> event.bindsToEnclosing ? Step.FLOW_IN : Step.FLOW_TO_NEXT;
          default -> Step.FLOW_IN;
        };
    addFlow(track, key(), arrival, !event.phase.equals("f"));
  }

  private void addFlow(Track track, String key, @Nullable Step arrival, boolean leaves) {
    long flow = Fingerprint.of(path + "\0" + key);
    if (arrival != null) {
      add(track, arrival, 0, flow);
    }
    if (leaves) {
      add(track, Step.FLOW_OUT, 0, flow);
    }
  }

  private void takeValues(Track track) {
    String name = event.id == null ? event.name : event.name + "[" + event.id + "]";
    event.arguments.forEach(
        (series, text) -> {
          try {
            long bits = Double.doubleToRawLongBits(Double.parseDouble(text));
            String whole =
                series.equals("value") || series.equals(name) ? name : name + " " + series;
            add(track, Step.VALUE, vocabulary.counters.intern(new Counter(whole, "")), bits);
          } catch (NumberFormatException _) {
            track.count(Problem.MALFORMED_EVENT);
          }
        });
  }

  private void beginSpan(Track track) {
    vocabulary.firstNanos = Math.min(vocabulary.firstNanos, event.nanos);
    openSpans
        .computeIfAbsent(key() + "\0" + event.name, _ -> new ArrayDeque<>(2))
        .push(new OpenSpan(track, event.nanos, vocabulary.region(event.name, RegionKind.ASYNC)));
  }

  private void endSpan(Track track) {
    String key = key() + "\0" + event.name;
    Deque<OpenSpan> open = openSpans.get(key);
    if (open == null) {
      track.count(Problem.STRAY_LEAVE);
      return;
    }
    OpenSpan span = open.pop();
    if (open.isEmpty()) {
      openSpans.remove(key);
    }
    span.track().add(Step.ASYNC, span.start(), span.region(), event.nanos);
  }

  private void abandon(OpenSpan span) {
    span.track().count(Problem.UNENDED_CALL);
    span.track().add(Step.ASYNC, span.start(), span.region(), vocabulary.lastNanos);
  }

  /** What ties the events of a flow or an async operation together. */
  private String key() {
    return event.category + "\0" + event.id + (event.idIsLocal ? "\0" + event.process : "");
  }
}
