package dev.optweave.weave.digest;

import dev.optweave.core.Interned;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Parallel;
import dev.optweave.trace.CodeAddress;
import dev.optweave.trace.Counter;
import dev.optweave.trace.Definitions;
import dev.optweave.trace.Glossary;
import dev.optweave.trace.Region;
import dev.optweave.trace.RegionSums;
import dev.optweave.trace.Site;
import dev.optweave.trace.Trace;
import dev.optweave.trace.UnlistedCalls;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.Digest;
import dev.optweave.trace.analysis.Durations;
import dev.optweave.trace.analysis.Readings;
import dev.optweave.trace.analysis.Traffic;
import dev.optweave.trace.analysis.Wait;
import dev.optweave.trace.analysis.WaitTotals;
import dev.optweave.trace.column.Store;
import dev.optweave.weave.digest.TraceRows.CallRow;
import dev.optweave.weave.digest.TraceRows.CounterRow;
import dev.optweave.weave.digest.TraceRows.LaneRow;
import dev.optweave.weave.digest.TraceRows.MessageRow;
import dev.optweave.weave.digest.TraceRows.RegionRow;
import dev.optweave.weave.digest.TraceRows.SiteRow;
import dev.optweave.weave.digest.TraceRows.WaitRow;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the tables of a trace into a sketch of it that has the totals of the real one. */
final class DigestedTrace {
  private final Tables tables;
  private final List<LaneRow> lanes;
  private final Store store = Store.standard();
  private final List<Region> regions;
  private final List<Site> sites;
  private final Interned<Counter> counters = new Interned<>();
  private final Map<Wait, Integer> rootCauses = new HashMap<>();

  DigestedTrace(Tables tables, List<LaneRow> lanes) {
    this.tables = tables;
    this.lanes = lanes;
    regions =
        tables.list(RegionRow.class).stream()
            .map(
                it ->
                    new Region(
                        it.name(),
                        it.kind(),
                        code(it.module(), it.buildId(), it.address()),
                        it.file(),
                        it.line()))
            .toList();
    sites =
        tables.list(SiteRow.class).stream()
            .map(
                it -> new Site(code(it.module(), it.buildId(), it.address()), it.file(), it.line()))
            .toList();
    if (Set.copyOf(regions).size() < regions.size() || Set.copyOf(sites).size() < sites.size()) {
      throw tables.damaged("it has a region or a site twice");
    }
  }

  Trace read(Path path, String source, Definitions definitions, long stepNanos) {
    Sketch sketch = new Sketch(tables, definitions, lanes, regions.size(), store);
    LaneColumns calls = calls(sketch);
    List<List<Readings>> readings = readings();
    Trace trace = Trace.read(sketch, store, new Glossary(regions, sites, counters.list()));
    List<List<Traffic>> traffic = traffic();
    List<Map<WaitTotals.Key, WaitTotals>> waits = waits(trace);
    List<Digest.LaneTotals> totals =
        Parallel.map(
            lanes.size(),
            lane -> {
              LaneRow it = lanes.get(lane);
              return new Digest.LaneTotals(
                  sums -> add(calls, lane, sums),
                  new Activity(
                      it.busyNanos(), it.idleNanos(), it.calls(), it.messages(), it.messageBytes()),
                  it.collectives(),
                  traffic.get(lane),
                  waits.get(lane),
                  readings.get(lane),
                  sketch.busy(lane, store));
            });
    return trace.withDigest(new Digest(path, source, stepNanos, totals, rootCauses));
  }

  private LaneColumns calls(Sketch sketch) {
    LaneColumns calls = new LaneColumns(store, lanes.size(), 7);
    tables.forEach(
        CallRow.class,
        it -> {
          calls.add(
              lane(it.lane()),
              region(it.region()),
              it.calls(),
              it.unlistedCalls(),
              it.inclusiveNanos(),
              it.exclusiveNanos(),
              it.longestNanos(),
              it.bytes());
          if (it.unlistedCalls() > 0) {
            sketch.tell(
                it.lane(),
                sink -> sink.unlisted(new UnlistedCalls(it.region(), it.unlistedCalls(), 0, 0)));
          }
        });
    return calls.build();
  }

  private static void add(LaneColumns calls, int lane, RegionSums all) {
    for (long row = calls.first(lane); row < calls.limit(lane); row++) {
      RegionSums.Sums sums = all.of((int) calls.get(row, 0));
      sums.calls += calls.get(row, 1);
      sums.unlistedCalls += calls.get(row, 2);
      sums.inclusiveNanos += calls.get(row, 3);
      sums.exclusiveNanos += calls.get(row, 4);
      sums.longestNanos = Math.max(sums.longestNanos, calls.get(row, 5));
      sums.bytes += calls.get(row, 6);
    }
  }

  private List<List<Readings>> readings() {
    List<List<Readings>> byLane = forEachLane(ArrayList::new);
    tables.forEach(
        CounterRow.class,
        it ->
            byLane
                .get(lane(it.lane()))
                .add(
                    new Readings(
                        counters.intern(new Counter(it.name(), it.unit())),
                        it.readings(),
                        it.least(),
                        it.total(),
                        it.most(),
                        it.change(),
                        it.notFinite())));
    return byLane;
  }

  private List<List<Traffic>> traffic() {
    List<List<Traffic>> byLane = forEachLane(ArrayList::new);
    tables.forEach(
        MessageRow.class,
        it ->
            byLane
                .get(lane(it.lane()))
                .add(
                    new Traffic(
                        lanes.get(it.lane()).rank(),
                        it.receiver(),
                        it.count(),
                        it.bytes(),
                        it.oneSidedCount(),
                        it.oneSidedBytes(),
                        new Durations(
                            it.matched(),
                            it.latencyNanos(),
                            it.leastLatencyNanos(),
                            it.mostLatencyNanos()),
                        new Durations(
                            it.roundTrips(),
                            it.roundTripNanos(),
                            it.leastRoundTripNanos(),
                            it.mostRoundTripNanos()))));
    return byLane;
  }

  private List<Map<WaitTotals.Key, WaitTotals>> waits(Trace trace) {
    List<Map<WaitTotals.Key, WaitTotals>> byLane = forEachLane(LinkedHashMap::new);
    tables.forEach(
        WaitRow.class,
        it -> {
          Wait longest =
              it.longest(
                  trace
                      .lane(lane(it.lane()))
                      .calls()
                      .at(it.longestStartNanos() / 2 + it.longestEndNanos() / 2));
          rootCauses.put(longest, lane(it.rootLane()));
          byLane
              .get(it.lane())
              .put(
                  new WaitTotals.Key(
                      it.kind(),
                      it.lane(),
                      region(it.region()),
                      site(it.site()),
                      regionIfAny(it.callerRegion()),
                      lane(it.causeLane()),
                      regionIfAny(it.causeRegion()),
                      site(it.causeSite())),
                  new WaitTotals(it.count(), it.nanos(), longest));
        });
    return byLane;
  }

  private <T> List<T> forEachLane(Supplier<T> maker) {
    return Stream.generate(maker).limit(lanes.size()).toList();
  }

  private int lane(int number) {
    return tables.index(number, lanes.size(), "lane");
  }

  private int region(int number) {
    return tables.index(number, regions.size(), "region");
  }

  private int regionIfAny(int number) {
    return number < 0 ? -1 : region(number);
  }

  private int site(int number) {
    return number < 0 ? -1 : tables.index(number, sites.size(), "site");
  }

  private static @Nullable CodeAddress code(
      @Nullable String module, @Nullable String buildId, long address) {
    return module == null ? null : new CodeAddress(new LoadedFile(module, buildId), address);
  }
}
