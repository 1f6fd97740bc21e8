package dev.optweave.trace;

import dev.optweave.core.Interned;
import dev.optweave.core.Lane;
import dev.optweave.core.Lazy;
import dev.optweave.core.Parallel;
import dev.optweave.core.TimeWindow;
import dev.optweave.core.Warnings;
import dev.optweave.trace.analysis.Digest;
import dev.optweave.trace.column.Store;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A whole trace, in any format. Any thread may use it. */
public final class Trace {
  private final Definitions definitions;
  private final Store store;
  private final LaneBuilder.Shared shared;
  private final @Nullable Digest digest;
  private final List<LaneTrace> lanes;
  private final List<Region> regions;
  private final List<Site> sites;
  private final List<Counter> counters;
  private final List<String> fileWarnings;
  private final List<Lazy<Intervals>> busy;
  private final Lazy<List<List<LaneTrace>>> processes =
      new Lazy<>(() -> Slice.group(lanes(), Lane::processKey));

  private Trace(
      Definitions definitions,
      LaneBuilder.Shared shared,
      List<LaneTrace> lanes,
      @Nullable Digest digest) {
    this.definitions = definitions;
    this.shared = shared;
    this.digest = digest;
    this.lanes = lanes;
    store = shared.store();
    regions = List.copyOf(shared.regions().list());
    sites = List.copyOf(shared.sites().list());
    counters = List.copyOf(shared.counters().list());
    fileWarnings = shared.warnings().list();
    busy = lanes.stream().map(lane -> new Lazy<>(() -> findBusy(lane))).toList();
  }

  public static Trace read(TraceReader reader) {
    return read(reader, Store.standard(), Glossary.EMPTY);
  }

  /** What the glossary lists keeps its number. */
  public static Trace read(TraceReader reader, Store store, Glossary glossary) {
    return read(reader, store, glossary, shared -> new LaneBuilder(shared, null));
  }

  /**
   * Reads a trace only for the totals of its calls over the whole run. That is quicker, and takes
   * no more memory for a long trace than for a short one.
   */
  public static Trace sum(TraceReader reader) {
    return read(
        reader,
        Store.standard(),
        Glossary.EMPTY,
        shared -> new LaneSummer(shared, new RegionSums()));
  }

  private static Trace read(
      TraceReader reader,
      Store store,
      Glossary glossary,
      Function<LaneBuilder.Shared, LaneBuilder> builders) {
    Definitions definitions = reader.definitions();
    LaneBuilder.Shared shared =
        new LaneBuilder.Shared(
            store, new Interned<>(), new Interned<>(), new Interned<>(), new Warnings());
    glossary.regions().forEach(shared.regions()::intern);
    glossary.sites().forEach(shared.sites()::intern);
    glossary.counters().forEach(shared.counters()::intern);
    List<LaneTrace> lanes =
        Parallel.map(
            definitions.lanes().size(),
            lane -> {
              LaneBuilder builder = builders.apply(shared);
              reader.read(lane, builder);
              return builder.build(lane, definitions.lanes().get(lane));
            });
    return new Trace(definitions, shared, lanes, null);
  }

  /** These calls, as the sketch of a trace that was digested. */
  public Trace withDigest(Digest totals) {
    return new Trace(definitions, shared, lanes, totals);
  }

  /** Null if this has the trace's own events. */
  public @Nullable Digest digest() {
    return digest;
  }

  /** Refuses a sketch. Takes what the events are needed for, such as "objects". */
  public void requireEvents(String purpose) {
    if (digest != null) {
      throw digest.refusal(purpose);
    }
  }

  public Definitions definitions() {
    return definitions;
  }

  /** Where the columns of an analysis go, beside the trace's own. */
  public Store store() {
    return store;
  }

  public List<LaneTrace> lanes() {
    return lanes;
  }

  public LaneTrace lane(int index) {
    return lanes.get(index);
  }

  /** The lanes of each process. */
  public List<List<LaneTrace>> processes() {
    return processes.get();
  }

  /** A new map, in the order of the ranks, of those whose host is known. */
  public Map<Integer, String> hostsByRank() {
    Map<Integer, String> hosts = new TreeMap<>();
    for (LaneTrace lane : lanes) {
      if (lane.lane().rank() >= 0 && !lane.lane().host().isEmpty()) {
        hosts.putIfAbsent(lane.lane().rank(), lane.lane().host());
      }
    }
    return hosts;
  }

  /** By their numbers, which may differ the next time that the trace is read. */
  public List<Region> regions() {
    return regions;
  }

  public List<Site> sites() {
    return sites;
  }

  public List<Counter> counters() {
    return counters;
  }

  /** From the first event to the last. */
  public TimeWindow extent() {
    long start = Long.MAX_VALUE;
    long end = Long.MIN_VALUE;
    for (LaneTrace lane : lanes) {
      TimeWindow life = lane.life();
      if (life != null) {
        start = Math.min(start, life.start());
        end = Math.max(end, life.end());
      }
    }
    return start <= end ? new TimeWindow(start, end) : new TimeWindow(0, 0);
  }

  /** When a lane did the program's own work. For the rest of its life it was idle. */
  public Intervals busy(LaneTrace lane) {
    return digest != null ? digest.lanes().get(lane.index()).busy() : busy.get(lane.index()).get();
  }

  /** Whether a lane is busy while this call, or none, is its innermost. */
  private boolean isBusyIn(LaneTrace lane, long call) {
    return call == Calls.NONE
        ? lane.role() == LaneRole.THREAD
        : !regions.get(lane.calls().region(call)).kind().isIdle();
  }

  /** Whether a call is a library's, in which the lane may be held up by another. */
  public boolean canWaitIn(LaneTrace lane, long call) {
    if (call == Calls.NONE) {
      return false;
    }
    RegionKind kind = regions.get(lane.calls().region(call)).kind();
    return kind.isIdle() || kind == RegionKind.IO;
  }

  /** What reading found wrong. Matching the messages may find more. */
  public Map<Problem, Long> problems() {
    Map<Problem, Long> all = new EnumMap<>(Problem.class);
    lanes.forEach(lane -> lane.problems().forEach((it, count) -> all.merge(it, count, Long::sum)));
    return all;
  }

  /** What was wrong with particular files. */
  public List<String> warnings() {
    return Stream.concat(definitions.warnings().stream(), fileWarnings.stream()).toList();
  }

  private Intervals findBusy(LaneTrace lane) {
    Intervals.Builder intervals = new Intervals.Builder(store);
    TimeWindow life = lane.life();
    if (life != null) {
      lane.calls()
          .stretches(
              life.start(),
              life.end(),
              (start, end, call) -> {
                if (isBusyIn(lane, call)) {
                  intervals.add(start, end);
                }
              });
    }
    return intervals.build();
  }
}
