package dev.optweave.weave.trace;

import dev.optweave.core.Lane;
import dev.optweave.core.Lazy;
import dev.optweave.core.TimeWindow;
import dev.optweave.core.Warnings;
import dev.optweave.trace.Definitions;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.Analysis;
import dev.optweave.trace.analysis.CallTotals;
import dev.optweave.trace.analysis.Placement;
import dev.optweave.trace.analysis.Traffic;
import dev.optweave.trace.analysis.WaitTotals;
import dev.optweave.weave.Recent;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Binaries;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A subject's trace, with its analyses and its ties to the code. Each part is made on first use,
 * and the statistics of the last few scopes are kept. Any thread may ask.
 */
public final class TracedRun {
  private record Key(String what, List<String> lanes, @Nullable TimeWindow window) {}

  private record ByRegion(Map<Integer, CallTotals> totals) {}

  private record ByLane(List<Activity> activities) {}

  private record ByObject(List<TracedObjects.Use> uses) {}

  private record ByPair(List<Traffic> traffic) {}

  private record ByCause(Map<WaitTotals.Key, WaitTotals> totals) {}

  private final Path path;
  private final Warnings warnings;
  private final CodePlaces places;
  private final Lazy<Analysis> analysis;
  private final Lazy<TracedObjects> objects =
      new Lazy<>(() -> new TracedObjects(trace(), this::definition));
  private final Lazy<ObjectCalls> objectCalls =
      new Lazy<>(() -> new ObjectCalls(trace(), objects()));
  private final Map<Integer, CodePlace> definitions = new ConcurrentHashMap<>();
  private final Map<Integer, CodePlace> callSites = new ConcurrentHashMap<>();
  private final Recent recent = new Recent();

  /** Null once the trace is read, because a reader may hold as much as the trace does. */
  private volatile @Nullable Supplier<TraceReader> reader;

  private @Nullable Definitions digested;

  public TracedRun(Path path, Supplier<TraceReader> reader, Binaries binaries, Warnings warnings) {
    this(path, reader, Trace::read, new CodePlaces(binaries), warnings);
  }

  /** The trace of a digest, which is read on first use. */
  public TracedRun(
      Path path,
      Definitions definitions,
      Supplier<Trace> digest,
      Binaries binaries,
      Warnings warnings) {
    this.path = path;
    this.warnings = warnings;
    digested = definitions;
    places = new CodePlaces(binaries);
    analysis = new Lazy<>(() -> analyse(digest.get()));
  }

  private TracedRun(
      Path path,
      Supplier<TraceReader> reader,
      Function<TraceReader, Trace> reading,
      CodePlaces places,
      Warnings warnings) {
    this.path = path;
    this.reader = reader;
    this.places = places;
    this.warnings = warnings;
    analysis = new Lazy<>(() -> read(reading));
  }

  /**
   * One that answers {@link #calls} for this scope, and perhaps nothing else, at the least cost.
   */
  public TracedRun forCalls(Scope scope) {
    return scope.window() == null && reader instanceof Supplier<TraceReader> unread
        ? new TracedRun(path, unread, Trace::sum, places, warnings)
        : this;
  }

  public Trace trace() {
    return analysis().trace();
  }

  /** Known before the events are read. */
  public Definitions definitions() {
    if (digested != null) {
      return digested;
    }
    return reader instanceof Supplier<TraceReader> unread
        ? unread.get().definitions()
        : trace().definitions();
  }

  public Analysis analysis() {
    return analysis.get();
  }

  public TracedObjects objects() {
    return objects.get();
  }

  public ObjectCalls objectCalls() {
    return objectCalls.get();
  }

  /** Of the objects that have calls in the scope. */
  public List<TracedObjects.Use> uses(Scope scope) {
    return kept(scope, ByObject.class, slice -> new ByObject(objects().uses(slice))).uses;
  }

  /** All that is wrong with the trace, which takes matching its messages. */
  public Map<Problem, Long> problems() {
    Map<Problem, Long> problems = analysis().problems();
    report(problems);
    return problems;
  }

  /** A region's name, which for an address is that of its function. */
  public String name(int region) {
    return Objects.requireNonNull(definition(region).name());
  }

  public CodePlace definition(int region) {
    return definitions.computeIfAbsent(
        region, _ -> places.definition(trace().regions().get(region)));
  }

  /** Where calls with this site were made. For the site -1, nothing is known. */
  public CodePlace callSite(int site) {
    return site < 0
        ? CodePlace.UNKNOWN
        : callSites.computeIfAbsent(site, _ -> places.call(trace().sites().get(site)));
  }

  public Slice slice(Scope scope) {
    Predicate<Lane> wanted = scope.laneFilter();
    return new Slice(
        trace().lanes().stream().filter(it -> wanted.test(it.lane())).toList(),
        Objects.requireNonNullElse(scope.window(), Slice.ALWAYS));
  }

  /** By region. */
  public Map<Integer, CallTotals> calls(Scope scope) {
    return kept(scope, ByRegion.class, slice -> new ByRegion(CallTotals.of(trace(), slice))).totals;
  }

  /** For each lane of the scope's {@link #slice}. */
  public List<Activity> activities(Scope scope) {
    return kept(scope, ByLane.class, slice -> new ByLane(Activity.of(trace(), slice))).activities;
  }

  public List<Traffic> traffic(Scope scope) {
    problems();
    return kept(scope, ByPair.class, slice -> new ByPair(Traffic.of(analysis(), slice))).traffic;
  }

  public Map<WaitTotals.Key, WaitTotals> waits(Scope scope) {
    problems();
    return kept(scope, ByCause.class, slice -> new ByCause(WaitTotals.of(analysis(), slice)))
        .totals;
  }

  public Placement placement(Scope scope) {
    return kept(scope, Placement.class, _ -> Placement.of(trace(), traffic(scope)));
  }

  private Analysis read(Function<TraceReader, Trace> reading) {
    Trace trace = reading.apply(Objects.requireNonNull(reader).get());
    reader = null;
    return analyse(trace);
  }

  private Analysis analyse(Trace trace) {
    trace.warnings().forEach(line -> warnings.add("faults of the trace's files", line));
    report(trace.problems());
    return new Analysis(trace);
  }

  private <T> T kept(Scope scope, Class<T> type, Function<Slice, T> maker) {
    return recent.get(
        new Key(type.getName(), scope.lanes(), scope.window()),
        type,
        () -> maker.apply(slice(scope)));
  }

  private void report(Map<Problem, Long> problems) {
    problems.forEach(
        (problem, count) ->
            warnings.add("traces with " + problem, path + ": " + problem.describe(count)));
  }
}
