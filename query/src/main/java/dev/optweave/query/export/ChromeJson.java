package dev.optweave.query.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import dev.optweave.core.Lane;
import dev.optweave.core.TimeWindow;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Series;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.match.EventId;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;

/**
 * Writes a trace in Chrome's JSON format, which Perfetto opens. Processes and threads are numbered
 * afresh, because ids repeat across hosts.
 */
final class ChromeJson {
  private static final JsonFactory JSON =
      JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

  private final TracedRun run;
  private final Trace trace;
  private final TimeWindow window;
  private final BitSet lanes;
  private final JsonGenerator out;
  private final int[] pids;
  private long lastId;

  private ChromeJson(TracedRun run, Slice slice, JsonGenerator out) {
    this.run = run;
    this.out = out;
    trace = run.trace();
    window = slice.window();
    lanes = slice.laneSet();
    pids = new int[trace.lanes().size()];
  }

  static void write(TracedRun run, Slice slice, OutputStream stream) throws IOException {
    try (JsonGenerator out = JSON.createGenerator(stream)) {
      out.setPrettyPrinter(
          new MinimalPrettyPrinter() {
            @Override
            public void writeArrayValueSeparator(JsonGenerator json) throws IOException {
              json.writeRaw(",\n");
            }
          });
      out.writeStartObject();
      out.writeStringField("displayTimeUnit", "ns");
      out.writeArrayFieldStart("traceEvents");
      new ChromeJson(run, slice, out).writeEvents(slice.lanes());
      out.writeEndArray();
      out.writeEndObject();
      out.writeRaw('\n');
    }
  }

  private void writeEvents(List<LaneTrace> wanted) throws IOException {
    for (List<LaneTrace> process : Slice.group(wanted, Lane::processKey)) {
      process.forEach(lane -> pids[lane.index()] = process.getFirst().index() + 1);
      nameProcess(process.getFirst());
    }
    for (LaneTrace lane : wanted) {
      begin("M", lane, "thread_name");
      out.writeObjectFieldStart("args");
      out.writeStringField("name", (lane.lane().name() + " " + lane.lane().key()).strip());
      out.writeEndObject();
      out.writeEndObject();
      for (int depth = 0; depth < lane.calls().depth(); depth++) {
        writeCalls(lane, lane.calls().level(depth));
      }
      for (Level level : lane.spans()) {
        writeSpans(lane, level);
      }
      writeMarks(lane);
      for (Series series : lane.series()) {
        writeSeries(lane, series);
      }
      writeFlows(
          lane,
          LaneTrace::receives,
          LaneTrace::sends,
          row -> run.analysis().messages().sendOf(lane.index(), row));
      writeFlows(
          lane,
          LaneTrace::syncs,
          LaneTrace::syncs,
          row -> run.analysis().links().of(lane.index(), row));
    }
  }

  private void nameProcess(LaneTrace first) throws IOException {
    Lane lane = first.lane();
    String name =
        lane.rank() >= 0
            ? "rank " + lane.rank()
            : trace
                .definitions()
                .processNames()
                .getOrDefault(lane.processKey(), "process " + lane.pid());
    begin("M", first, "process_name");
    out.writeObjectFieldStart("args");
    out.writeStringField("name", lane.host().isEmpty() ? name : name + " on " + lane.host());
    out.writeStringField("host", lane.host());
    out.writeNumberField("rank", lane.rank());
    out.writeEndObject();
    out.writeEndObject();
  }

  private void writeCalls(LaneTrace lane, Level level) throws IOException {
    long limit = level.limit(window);
    for (long row = level.first(window); row < limit; row++) {
      writeCall(lane, level, row);
    }
  }

  private void writeCall(LaneTrace lane, Level level, long row) throws IOException {
    begin("X", lane, run.name(level.region(row)), kind(level.region(row)), level.start(row));
    writeMicros("dur", level.end(row) - level.start(row));
    CodePlace site = run.callSite(level.site(row));
    if (site.file() != null || level.details(row) != null || level.isUnended(row)) {
      out.writeObjectFieldStart("args");
      if (site.file() != null) {
        out.writeStringField("called at", site.file() + ":" + site.line());
      }
      if (level.details(row) instanceof String details) {
        out.writeStringField("details", details);
      }
      if (level.isUnended(row)) {
        out.writeBooleanField("unended", true);
      }
      out.writeEndObject();
    }
    out.writeEndObject();
  }

  private void writeSpans(LaneTrace lane, Level level) throws IOException {
    long limit = level.limit(window);
    for (long row = level.first(window); row < limit; row++) {
      RegionKind kind = kind(level.region(row));
      if (kind == RegionKind.ASYNC || kind == RegionKind.PHASE) {
        lastId++;
        begin("b", lane, run.name(level.region(row)), kind, level.start(row));
        endWithId();
        begin("e", lane, run.name(level.region(row)), kind, level.end(row));
        endWithId();
      } else {
        writeCall(lane, level, row);
      }
    }
  }

  private void writeMarks(LaneTrace lane) throws IOException {
    Events marks = lane.marks();
    long limit = marks.firstFrom(window.end());
    for (long row = marks.firstFrom(window.start()); row < limit; row++) {
      int region = (int) marks.key(row);
      String prefix = marks.kind(row) == EventKind.THROTTLED ? "throttled: " : "";
      begin("i", lane, prefix + run.name(region), kind(region), marks.time(row));
      out.writeStringField("s", "t");
      out.writeEndObject();
    }
  }

  private void writeSeries(LaneTrace lane, Series series) throws IOException {
    long limit = series.firstFrom(window.end());
    for (long row = series.firstFrom(window.start()); row < limit; row++) {
      if (Double.isFinite(series.value(row))) {
        begin("C", lane, trace.counters().get(series.counter()).name());
        writeMicros("ts", series.time(row));
        out.writeObjectFieldStart("args");
        out.writeNumberField("value", series.value(row));
        out.writeEndObject();
        out.writeEndObject();
      }
    }
  }

  /** An arrow for each event of a lane whose source is on another lane that is written too. */
  private void writeFlows(
      LaneTrace lane,
      Function<LaneTrace, Events> targets,
      Function<LaneTrace, Events> sources,
      LongUnaryOperator sourceOf)
      throws IOException {
    Events to = targets.apply(lane);
    long limit = to.firstFrom(window.end());
    for (long row = to.firstFrom(window.start()); row < limit; row++) {
      long source = sourceOf.applyAsLong(row);
      if (source == EventId.NONE
          || EventId.lane(source) == lane.index()
          || !lanes.get(EventId.lane(source))) {
        continue;
      }
      LaneTrace other = trace.lane(EventId.lane(source));
      long sent = sources.apply(other).time(EventId.row(source));
      if (window.contains(sent)) {
        boolean isMessage = to.kind(row) == EventKind.RECEIVE;
        String name =
            isMessage
                ? "tag %d, %d bytes".formatted(to.tag(row), to.bytes(row))
                : word(to.kind(row));
        lastId++;
        begin("s", other, name, to.kind(row), sent);
        endWithId();
        begin("f", lane, name, to.kind(row), to.time(row));
        out.writeStringField("bp", "e");
        endWithId();
      }
    }
  }

  private RegionKind kind(int region) {
    return trace.regions().get(region).kind();
  }

  private void begin(String phase, LaneTrace lane, String name) throws IOException {
    out.writeStartObject();
    out.writeStringField("ph", phase);
    out.writeNumberField("pid", pids[lane.index()]);
    out.writeNumberField("tid", lane.index() + 1);
    out.writeStringField("name", name);
  }

  private void begin(String phase, LaneTrace lane, String name, Enum<?> category, long nanos)
      throws IOException {
    begin(phase, lane, name);
    out.writeStringField("cat", word(category));
    writeMicros("ts", nanos);
  }

  private void endWithId() throws IOException {
    out.writeNumberField("id", lastId);
    out.writeEndObject();
  }

  private void writeMicros(String field, long nanos) throws IOException {
    out.writeNumberField(field, BigDecimal.valueOf(nanos, 3));
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
